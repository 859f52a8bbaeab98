#pragma once

#include <algorithm>
#include <chrono>

namespace sambre::host {

// A token bucket that starts full. With a rate of 0 it never runs out.
class Allowance {
public:
    using Seconds = std::chrono::duration<double>;

    Allowance(double per_second, double most) : rate_(per_second), most_(most), left_(most) {}

    bool take() {
        if (rate_ == 0) return true;
        if (refill() < 1) return false;
        --left_;
        return true;
    }
    // Spends even what is not there, and returns how long it will take to make that good.
    Seconds overdraw(double cost) {
        if (rate_ == 0) return {};
        left_ = refill() - cost;
        return Seconds(std::max(0.0, -left_ / rate_));
    }
    bool full() { return refill() >= most_; }

private:
    using Clock = std::chrono::steady_clock;

    double refill() {
        const auto now = Clock::now();
        left_ = std::min(most_, left_ + rate_ * Seconds(now - counted_).count());
        counted_ = now;
        return left_;
    }

    double rate_;
    double most_;
    double left_;
    Clock::time_point counted_ = Clock::now();
};

}  // namespace sambre::host
