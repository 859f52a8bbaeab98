// Turns the manual's Markdown into HTML in which every rule has an anchor: rule 3.2 is #3.2.
import { Marked } from "marked";

const ruleNumber = /^\d+\.\d+$/;

/** @param {string} markdown @returns {string} */
export function manualHtml(markdown) {
  const sections = [];
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const number = depth === 2 && /^(\d+)\./.exec(text)?.[1];
        if (!number) return false;
        const title = this.parser.parseInline(tokens);
        sections.push(`<li><a href="#${number}">${title}</a></li>`);
        return `<h2 id="${number}">${title}</h2>\n`;
      },
      paragraph({ tokens }) {
        const [first] = tokens;
        if (first.type !== "strong" || !ruleNumber.test(first.text)) return false;
        return `<p id="${first.text}">${this.parser.parseInline(tokens)}</p>\n`;
      },
      // The other pages of docs/ are not served, so a link to one is left as its words.
      link({ href, tokens }) {
        return /^(https?:|#)/.test(href) ? false : this.parser.parseInline(tokens);
      },
    },
  });
  const body = marked
    .parse(markdown)
    .replaceAll("<table>", '<div class="table" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>");
  return `<nav aria-label="Sections"><ul>${sections.join("")}</ul></nav><main>${body}</main>`;
}
