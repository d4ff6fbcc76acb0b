#pragma once

#include <flipsheet/atlas/image.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace flipsheet::test {

/// Asks again and again until it holds. It gives up only after far longer than a busy machine needs.
bool eventually(const std::function<bool()>& holds);

/// An X server of its own, with one program's window on it, and a pointer and a keyboard to use there.
/// Both processes end when it does. Throws `std::runtime_error` if either cannot start.
class VirtualDesktop {
public:
    /// Returns once the window shows, with that size, at the top left and with the focus.
    VirtualDesktop(const std::vector<std::string>& command, Size size);
    VirtualDesktop(const VirtualDesktop&) = delete;
    VirtualDesktop& operator=(const VirtualDesktop&) = delete;
    ~VirtualDesktop();

    [[nodiscard]] std::string title() const;
    [[nodiscard]] Image screenshot() const;
    /// The program's exit status, once it has ended.
    std::optional<int> exit_status();

    /// With the left button. The same two points make a click.
    void drag(Point from, Point to) const;
    /// Holds the keys, which have X's names, such as "Control_L", and lets them go.
    void press(const std::vector<std::string>& keys) const;
    /// Of digits and lower-case letters.
    void type(const std::string& text) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace flipsheet::test
