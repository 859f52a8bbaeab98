#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

namespace sambre::rules {

// A piece's number in its module: leaders, then units, then decoys and vedettes.
using PieceId = std::uint8_t;
inline constexpr PieceId nobody = 255;
inline constexpr unsigned most_pieces = 192;

class PieceSet {
public:
    class Iterator {
    public:
        Iterator(const PieceSet* set, unsigned at) : set_(set), at_(at) {}
        PieceId operator*() const { return static_cast<PieceId>(at_); }
        Iterator& operator++() {
            at_ = set_->next(at_ + 1);
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const PieceSet* set_;
        unsigned at_;
    };

    constexpr PieceSet() = default;
    constexpr PieceSet(std::initializer_list<PieceId> ids) {
        for (const PieceId id : ids) add(id);
    }

    constexpr void add(PieceId id) { words_[id / 64] |= std::uint64_t{1} << (id % 64); }
    bool has(PieceId id) const { return id < most_pieces && (words_[id / 64] >> (id % 64) & 1); }
    bool empty() const { return (words_[0] | words_[1] | words_[2]) == 0; }
    explicit operator bool() const { return !empty(); }
    int size() const {
        return std::popcount(words_[0]) + std::popcount(words_[1]) + std::popcount(words_[2]);
    }
    PieceId first() const { return empty() ? nobody : *begin(); }
    Iterator begin() const { return {this, next(0)}; }
    Iterator end() const { return {this, most_pieces}; }

    template <class Predicate>
    PieceSet where(Predicate wanted) const {
        PieceSet found;
        for (const PieceId id : *this) {
            if (wanted(id)) found.add(id);
        }
        return found;
    }
    template <class Predicate>
    bool any(Predicate wanted) const {
        for (const PieceId id : *this) {
            if (wanted(id)) return true;
        }
        return false;
    }
    // The first piece with the lowest key, or nobody.
    template <class Key>
    PieceId least(Key key) const {
        PieceId best = nobody;
        for (const PieceId id : *this) {
            if (best == nobody || key(id) < key(best)) best = id;
        }
        return best;
    }

    friend PieceSet operator|(PieceSet a, const PieceSet& b) {
        for (unsigned i = 0; i < a.words_.size(); ++i) a.words_[i] |= b.words_[i];
        return a;
    }
    friend PieceSet operator&(PieceSet a, const PieceSet& b) {
        for (unsigned i = 0; i < a.words_.size(); ++i) a.words_[i] &= b.words_[i];
        return a;
    }
    friend PieceSet operator-(PieceSet a, const PieceSet& b) {
        for (unsigned i = 0; i < a.words_.size(); ++i) a.words_[i] &= ~b.words_[i];
        return a;
    }
    PieceSet& operator|=(const PieceSet& other) { return *this = *this | other; }
    PieceSet& operator-=(const PieceSet& other) { return *this = *this - other; }
    bool operator==(const PieceSet&) const = default;

private:
    unsigned next(unsigned from) const {
        for (; from < most_pieces; from = (from / 64 + 1) * 64) {
            const std::uint64_t rest = words_[from / 64] >> (from % 64);
            if (rest != 0) return from + std::countr_zero(rest);
        }
        return most_pieces;
    }

    std::array<std::uint64_t, most_pieces / 64> words_{};
};

}  // namespace sambre::rules
