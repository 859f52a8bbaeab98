#include "client/terminal/commands/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "client/terminal/commands/allies.h"
#include "client/terminal/commands/duration.h"
#include "client/terminal/commands/help.h"
#include "client/terminal/commands/options.h"
#include "client/terminal/commands/reports.h"
#include "client/terminal/commands/sandbox.h"
#include "client/terminal/commands/table.h"
#include "client/terminal/map/map.h"
#include "client/terminal/map/marks.h"
#include "client/terminal/phrases.h"
#include "common/notation.h"

namespace sambre::terminal {

namespace {

pb::Order read_order(const Game& game, std::string_view text) {
    pb::Order order = game.parse_order(with_place_as_hex(game, text));
    if (order.has_move()) {
        expand_all(game, order.move().piece(), *order.mutable_move()->mutable_with());
    }
    return order;
}

// Its reader is the computer, or its text begins with a stance, as an enclosed order would.
bool lacks_its_order(const Game& game, const pb::Order::Write& letter) {
    using Formation = pb::Order::Formation;
    constexpr std::array stances{Formation::STANCE_MARCH, Formation::STANCE_HOLD,
                                 Formation::STANCE_ATTACK, Formation::STANCE_RETIRE};
    const auto& letters = game.view().letters();
    const bool to_computer =
        !letters.empty() &&
        std::ranges::any_of(game.state().table().chairs(), [&](const pb::Table::Chair& chair) {
            return chair.seat() == letters.rbegin()->to() && !chair.bot().empty();
        });
    return !letter.has_place() &&
           (to_computer || std::ranges::any_of(stances, [&](Formation::Stance stance) {
                return Words(letter.text()).take(word_for(stance));
            }));
}

Output preview(Context& context, Words& words) {
    if (words.done()) words.complain("The line ends where it needs an order");
    return show_odds(context, read_order(context.game, words.rest()));
}

Output hint(Context& context, Words& words) {
    pb::ClientMessage message;
    message.mutable_hint()->set_level(words.done() ? "" : words.word("a level"));
    words.finish();
    const pb::Advice advice = context.session.request(message).advice();
    Output output;
    output.lines.emplace_back(context.game.order_text(advice.order()), styles::typed);
    if (!advice.reason().empty()) output.lines.emplace_back(advice.reason(), styles::quiet);
    output.json = json_of(advice);
    return output;
}

Output wait_for_turn(Context& context, Words& words) {
    using Clock = connection::Session::Clock;
    const auto deadline =
        words.done() ? Clock::time_point::max()
                     : Clock::now() + std::chrono::seconds(parse_duration(words.word("a time")));
    words.finish();
    while (!context.game.over() && !context.game.to_act()) {
        if (Clock::now() >= deadline) throw Refused("It is not yet this seat's turn.");
        context.session.wait(std::chrono::milliseconds(500));
    }
    return show_status(context, words);
}

constexpr auto command_table = std::to_array<Command>({
    {"status", show_status},
    {"map [campaign|tactical] [ID|HEX|PLACE|north|south|east|west] [wide]", show_map},
    {"hex [campaign|tactical] HEX|PLACE", show_hex},
    {"mark [campaign|tactical] HEX|PLACE TEXT", add_note_mark},
    {"arrow [campaign|tactical] HEX|PLACE HEX|PLACE", add_arrow_mark},
    {"marks", show_marks},
    {"unmark N|all", remove_mark},
    {"leaders", show_leaders},
    {"forces [ID…]", show_forces},
    {"orders", show_formation_orders},
    {"enemy", show_enemy},
    {"queue", show_queue},
    {"armies", show_armies},
    {"allies", show_allies},
    {"letters [N]", show_letters},
    {"debrief [TURN] [SEAT]", show_debriefing},
    {"log [N]", show_log},
    {"replay [SEAT]", show_replay},
    {"options [ID [column] [with ID…]]", show_options},
    {"odds ORDER", preview},
    {"hint [LEVEL]", hint},
    {"review [SEAT]", show_review},
    {"sandbox [COMMAND]", use_sandbox},
    {"help [COMMAND]", show_help},
    {"rule [NUMBER]", show_rule},
    {"wait [TIME]", wait_for_turn},
    {"quit",
     [](Context& /*context*/, Words& /*words*/) { return Output{}; }},  // `play` sees it first
    {"table", show_table},
    {"say TEXT", say},
    {"tell SEAT|allies TEXT", tell},
    {"notify [discord|slack|ntfy|mail ADDRESS] [off]", notify},
    {"rewind TURN [SIDE] [PHASE]", propose_rewind},
    {"agree", agree},
    {"decline", decline},
    {"look SEAT", look},
    {"pause", pause_game},
    {"resume", resume_game},
    {"reseat SEAT [LEVEL]", reseat},
    {"assign LEADER [SEAT|LEVEL]", assign_command},
    {"unite SEAT SEAT", unite_commands},
    {"clock [phase TIME] [bank TIME] [forfeit] [off]", set_clock},
    {"extend SEAT TIME", extend},
    {"adjudicate SIDE|draw", adjudicate},
});

Output dispatch(Context& context, std::string_view line) {
    Words words(line);
    if (words.done()) return {};
    const std::string verb = words.word("a command");
    if (verb == "standing" && words.done()) return show_standing(context, words);
    if (!order_form(verb).empty()) {
        if (context.in_sandbox) return try_in_sandbox(context, read_order(context.game, line));
        pb::Submit submit;
        *submit.mutable_order() = read_order(context.game, line);
        Output output = submit_and_report(context, submit);
        if (submit.order().has_write() && output.refusal.empty() &&
            lacks_its_order(context.game, submit.order().write())) {
            output.notes.emplace_back(
                "The letter encloses no order, and the computer obeys no words. An order is "
                "enclosed with a plus and a map, as in `+attack tactical PLACE`.");
        }
        return output;
    }
    const auto* command =
        std::ranges::find(command_table, verb == "?" ? "help" : verb, &Command::verb);
    if (command == command_table.end()) {
        throw Refused(fmt::format("\"{}\" is not a command; `help` lists them.", verb));
    }
    words.expect(command->form);
    return command->run(context, words);
}

Output refusal_output(const std::string& reason) {
    pb::Reply reply;
    reply.mutable_refusal()->set_reason(reason);
    Output output;
    output.refusal = reason;
    output.json = json_of(reply, /*with_defaults=*/true);
    return output;
}

}  // namespace

std::span<const Command> commands() { return command_table; }

std::string_view form_of(std::string_view verb) {
    const auto* command = std::ranges::find(command_table, verb, &Command::verb);
    return command == command_table.end() ? order_form(verb) : command->form;
}

Output run_line(Context& context, std::string_view line) {
    try {
        return dispatch(context, line);
    } catch (const NotationError& error) {
        return refusal_output(error.what());
    } catch (const Refused& error) {
        return refusal_output(error.what());
    } catch (const connection::Rejected& error) {
        if (error.fatal || error.temporary()) throw;
        return refusal_output(error.what());
    }
}

}  // namespace sambre::terminal
