#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/hex.h"
#include "common/seats.h"
#include "proto/module.pb.h"
#include "proto/view.pb.h"

namespace sambre::bot {

// What one commander of a divided side makes of his view: who is his, and where the others are.
class StaffMap {
public:
    StaffMap(const pb::Module& module, const pb::View& view, const Grid& campaign,
             const Grid& tactical);

    // A leader with all under him, or a unit that has none.
    struct Formation {
        std::string leader, army;
        pb::Location at;
        int strength = 0;
    };
    struct Troops {
        pb::Location at;
        int strength = 0;  // 0 if it is not known
    };

    std::vector<Formation> formations;
    std::vector<Troops> enemy, allies;  // as seen, or as reported within a date
    int strength = 0;

    // Where most of his strength is within a short march, and how much that is.
    Troops main_body() const;
    double miles(const pb::Location& from, const pb::Location& to) const;
    double miles_from_tactical_map(const pb::Location& place) const;
    std::optional<Troops> nearest(const std::vector<Troops>& troops, const pb::Location& to) const;

private:
    void note_pieces(const pb::View& view);

    std::vector<Troops> units_;
    const Grid& campaign_;
    const Grid& tactical_;
};

bool is_same_place(const pb::Location& one, const pb::Location& other);
bool is_own(const pb::View& view, const std::string& piece);
bool is_friendly(const pb::Module& module, const pb::View& view, const std::string& army);
pb::Location location_of(const pb::View& view, const pb::Piece& piece);

}  // namespace sambre::bot
