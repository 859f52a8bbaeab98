// What the browser keeps: for this tab until it closes, or for good.
import { effect, signal, type Signal } from "@preact/signals";

type Scope = "tab" | "browser";

const storage = (scope: Scope): Storage => (scope === "tab" ? sessionStorage : localStorage);

export function recall<T>(scope: Scope, key: string, otherwise: T): T {
  try {
    return JSON.parse(storage(scope).getItem(`sambre:${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(scope: Scope, key: string, value: unknown): void {
  try {
    storage(scope).setItem(`sambre:${key}`, JSON.stringify(value));
  } catch {
    // A browser that forbids storage still plays; it only forgets.
  }
}

/** A signal whose value outlives the page. */
export function remembered<T>(scope: Scope, key: string, initial: T): Signal<T> {
  const value = signal(recall(scope, key, initial));
  effect(() => remember(scope, key, value.value));
  return value;
}
