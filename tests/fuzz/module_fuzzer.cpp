#include <cstdint>
#include <string>

#include "server/module/draw.h"
#include "server/module/parts/parts.h"

// The input is a file's name, a line end, and what to put in that file of the small module. It is
// either refused with a report, or gives a module that is safe for the rules and can be drawn.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace modules = sambre::modules;
    modules::Faults faults;
    static const modules::Folder sound =
        read_folder(modules::default_folder().parent_path() / "aldern", faults);
    const std::string input(reinterpret_cast<const char*>(data), size);
    const std::string name = input.substr(0, input.find('\n'));
    if (name.size() == size || !sound.files.contains(name)) return -1;

    modules::Folder folder = sound;
    folder.files[name] = text_file(name, input.substr(name.size() + 1), faults);
    sambre::pb::Module module;
    try {
        module = read_module(std::move(folder), faults).module;
    } catch (const modules::BrokenModule&) {
        return 0;
    }
    modules::check(module);
    modules::draw(module);
    return 0;
}
