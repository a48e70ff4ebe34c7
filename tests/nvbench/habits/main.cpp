// A main that holds things at each of its levels. Each writes its birth and death to $LIVES.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>
#include <vector>

struct life {
    explicit life(const char *name) : m_name(name)
    {
        write('+');
    }
    ~life()
    {
        write('-');
    }

  private:
    void write(char sign) const
    {
        const char *path = std::getenv("LIVES");
        if (std::FILE *file = path ? std::fopen(path, "a") : nullptr) {
            std::fprintf(file, "%c%s\n", sign, m_name);
            std::fclose(file);
        }
    }

    const char *m_name;
};

static const life whole_program("static");

static void take_pool(std::vector<std::string> &args)
{
    const auto option = std::find(args.begin(), args.end(), "--pool");
    if (args.end() - option > 1)
        args.erase(option, option + 2);
}

#define NVBENCH_MAIN_CUSTOM_ARGS_HANDLER(args)                                                     \
    const life of_arguments("arguments");                                                          \
    take_pool(args)
#define NVBENCH_MAIN_INITIALIZE_CUSTOM_POST(argc, argv) const life of_set_up("set-up")
#define NVBENCH_MAIN_FINALIZE_CUSTOM_PRE() sleep(std::getenv("TEAR_DOWN_HANGS") ? 1000 : 0)
#define NVBENCH_MAIN_FINALIZE_CUSTOM_POST()                                                        \
    if (std::getenv("TEAR_DOWN_FAILS"))                                                            \
    throw std::runtime_error("the pool is still in use")
#include <nvbench/nvbench.cuh>

static void idle(nvbench::state &state)
{
    state.exec([](nvbench::launch &) {});
}
NVBENCH_BENCH(idle).set_is_cpu_only(true).add_int64_axis("N", {1, 2});

int main(int argc, char **argv)
try {
    const life of_main("main");
    for (const char *name : {"first_turn", "second_turn"}) {
        NVBENCH_BENCH(idle).set_name(name).set_is_cpu_only(true);
    }
    NVBENCH_MAIN_BODY(argc, argv);
}
NVBENCH_MAIN_CATCH_EXCEPTIONS
