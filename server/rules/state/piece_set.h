#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace sambre::rules {

// A piece's number in its module: leaders, then units, then decoys and vedettes.
using PieceId = std::uint8_t;
inline constexpr PieceId nobody = 255;
inline constexpr unsigned most_pieces = 192;

class PieceSet {
public:
    class Iterator {
    public:
        explicit Iterator(const PieceSet& set) : set_(&set), rest_(set.words_[0]) { skip_empty(); }
        PieceId operator*() const {
            return static_cast<PieceId>(word_ * 64 + std::countr_zero(rest_));
        }
        Iterator& operator++() {
            rest_ &= rest_ - 1;
            skip_empty();
            return *this;
        }
        bool operator==(std::default_sentinel_t /*end*/) const { return rest_ == 0; }

    private:
        void skip_empty() {
            while (rest_ == 0 && ++word_ < set_->words_.size()) rest_ = set_->words_[word_];
        }

        const PieceSet* set_;
        std::uint64_t rest_;  // of the present word
        unsigned word_ = 0;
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
    Iterator begin() const { return Iterator(*this); }
    static std::default_sentinel_t end() { return {}; }

    template <class Predicate>
    PieceSet where(Predicate wanted) const {
        PieceSet found;
        for (unsigned word = 0; word < words_.size(); ++word) {
            std::uint64_t kept = 0;
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1) {
                const int bit = std::countr_zero(rest);
                const bool keeps = static_cast<bool>(wanted(static_cast<PieceId>(word * 64 + bit)));
                kept |= static_cast<std::uint64_t>(keeps) << bit;  // with no branch to mispredict
            }
            found.words_[word] = kept;
        }
        return found;
    }
    template <class Value>
    int sum(Value value_of) const {
        int total = 0;
        for (unsigned word = 0; word < words_.size(); ++word) {
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1)
                total += value_of(static_cast<PieceId>(word * 64 + std::countr_zero(rest)));
        }
        return total;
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
    std::array<std::uint64_t, most_pieces / 64> words_{};
};

}  // namespace sambre::rules
