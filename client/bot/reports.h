#pragma once

#include "client/bot/judgement.h"

namespace sambre::bot {

// What a computer commander is doing, and why.
struct Course {
    const pb::Letter* order = nullptr;  // the last that has come, in force or not
    unsigned dates_left = 0;            // for which it stands, with today; 0 once it is stale
    std::optional<Instruction> own{};   // of his main body, where he is left to his judgement
};

// 14.9: the words of a computer commander's letters.
class Reporter {
public:
    Reporter(const pb::Module& module, const Grid& campaign, const Grid& tactical)
        : module_(module), campaign_(campaign), tactical_(tactical) {}

    void hear(const pb::LogEntry& line);
    bool has_fought(const pb::View& view) const { return last_fight(view) != nullptr; }
    std::string text(const pb::View& view, const StaffMap& map, const Course& course,
                     bool sees_enemy) const;
    std::string whereabouts(const pb::Location& at) const;  // "near Ligny (tactical 2417)"

private:
    struct Fight {
        pb::Location at;
        std::vector<std::string> pieces;  // of both sides
        bool lost = false;
    };

    const Fight* last_fight(const pb::View& view) const;
    std::string intention(const pb::View& view, const Course& course) const;

    const pb::Module& module_;
    const Grid& campaign_;
    const Grid& tactical_;
    std::vector<Fight> fights_;  // that he has heard of since he last wrote
};

}  // namespace sambre::bot
