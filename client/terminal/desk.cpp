#include "client/terminal/desk.h"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "client/terminal/phrases.h"

namespace sambre::terminal {

std::string json_of(const google::protobuf::Message& message, bool with_defaults) {
    google::protobuf::util::JsonPrintOptions options;
    options.always_print_primitive_fields = with_defaults;
    std::string json;
    const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
    if (!status.ok()) throw std::runtime_error(status.ToString());
    return json;
}

std::string read_piece(const Game& game, Words& words) {
    std::string id = words.id();
    if (game.piece(id) == nullptr && game.leader(id) == nullptr && game.unit(id) == nullptr) {
        throw Refused(fmt::format("There is no leader or unit \"{}\"; `forces` lists yours.", id));
    }
    return id;
}

Page submit_page(Desk& desk, pb::Submit submit) {
    const pb::Reply reply = desk.session.submit(std::move(submit));
    Page page;
    page.json = json_of(reply, /*with_defaults=*/true);
    page.from_log = true;
    for (const auto& entry : reply.log()) page.lines.push_back(log_line(desk.game, entry));
    if (!reply.accepted())
        page.refusal = with_rule(reply.refusal().reason(), reply.refusal().rule());
    if (!reply.secret().empty()) page.link = desk.session.address().link(reply.secret());
    return page;
}

pb::Answer ask_about(Desk& desk, const std::string& piece, bool column) {
    pb::Question question;
    question.mutable_about()->set_piece(piece);
    question.mutable_about()->set_column(column);
    return desk.session.ask(question);
}

}  // namespace sambre::terminal
