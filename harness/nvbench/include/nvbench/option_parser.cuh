#pragma once

#include <nvbench/config.cuh>

#include <string>
#include <vector>

namespace nvbench
{

/* What a custom main's hooks are handed. It only keeps the words: warpmark parses them. */
struct option_parser {
    void parse(std::vector<std::string> args)
    {
        m_args = std::move(args);
    }
    void parse(int argc, const char *const *argv)
    {
        m_args.assign(argv, argv + argc);
    }
    const std::vector<std::string> &get_args() const
    {
        return m_args;
    }

  private:
    std::vector<std::string> m_args;
};

} // namespace nvbench
