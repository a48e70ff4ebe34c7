#pragma once

#include <nvbench/cuda_call.cuh>

#include <cstddef>
#include <map>
#include <string_view>

namespace nvbench
{

/* A GPU. It is asked only when a getter is called. Sizes are in bytes and clock rates in Hz. */
struct device_info {
    explicit device_info(int id) : m_id(id) {}

    int get_id() const
    {
        return m_id;
    }
    bool operator==(const device_info &other) const
    {
        return m_id == other.m_id;
    }
    bool operator!=(const device_info &other) const
    {
        return m_id != other.m_id;
    }
    bool operator<(const device_info &other) const
    {
        return m_id < other.m_id;
    }
    bool is_cupti_supported() const
    {
        return false;
    }

#ifdef WARPMARK_NVBENCH_CUDA
    struct memory_info {
        std::size_t bytes_free, bytes_total;
    };

    const cudaDeviceProp &get_cuda_device_prop() const
    {
        static std::map<int, cudaDeviceProp> known;
        if (!known.count(m_id)) {
            cudaDeviceProp properties;
            NVBENCH_CUDA_CALL(cudaGetDeviceProperties(&properties, m_id));
            known[m_id] = properties;
        }
        return known[m_id];
    }

    std::string_view get_name() const
    {
        return get_cuda_device_prop().name;
    }
    std::size_t get_global_memory_size() const
    {
        return get_cuda_device_prop().totalGlobalMem;
    }
    int get_sm_version() const
    {
        return 100 * number(cudaDevAttrComputeCapabilityMajor) +
               10 * number(cudaDevAttrComputeCapabilityMinor);
    }
    int get_number_of_sms() const
    {
        return number(cudaDevAttrMultiProcessorCount);
    }
    int get_max_blocks_per_sm() const
    {
        return number(cudaDevAttrMaxBlocksPerMultiprocessor);
    }
    int get_max_threads_per_sm() const
    {
        return number(cudaDevAttrMaxThreadsPerMultiProcessor);
    }
    int get_max_threads_per_block() const
    {
        return number(cudaDevAttrMaxThreadsPerBlock);
    }
    int get_registers_per_sm() const
    {
        return number(cudaDevAttrMaxRegistersPerMultiprocessor);
    }
    int get_registers_per_block() const
    {
        return number(cudaDevAttrMaxRegistersPerBlock);
    }
    int get_global_memory_bus_width() const
    {
        return number(cudaDevAttrGlobalMemoryBusWidth);
    }
    bool get_ecc_state() const
    {
        return number(cudaDevAttrEccEnabled) != 0;
    }
    std::size_t get_l2_cache_size() const
    {
        return size(cudaDevAttrL2CacheSize);
    }
    std::size_t get_shared_memory_per_sm() const
    {
        return size(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
    }
    std::size_t get_shared_memory_per_block() const
    {
        return size(cudaDevAttrMaxSharedMemoryPerBlock);
    }
    std::size_t get_sm_default_clock_rate() const
    {
        return 1000 * size(cudaDevAttrClockRate);
    }
    std::size_t get_global_memory_bus_peak_clock_rate() const
    {
        return 1000 * size(cudaDevAttrMemoryClockRate);
    }

    /* Two transfers a clock, eight bits a byte. */
    std::size_t get_global_memory_bus_bandwidth() const
    {
        return get_global_memory_bus_peak_clock_rate() * size(cudaDevAttrGlobalMemoryBusWidth) / 4;
    }

    bool is_active() const
    {
        return active_id() == m_id;
    }
    void set_active() const
    {
        NVBENCH_CUDA_CALL(cudaSetDevice(m_id));
    }

    memory_info get_global_memory_usage() const
    {
        memory_info usage{};
        while_active([&] { return cudaMemGetInfo(&usage.bytes_free, &usage.bytes_total); });
        return usage;
    }

  private:
    friend struct cuda_stream;

    static int active_id()
    {
        int id = 0;
        NVBENCH_CUDA_CALL(cudaGetDevice(&id));
        return id;
    }

    template <typename Call> void while_active(Call call) const
    {
        const device_info before(active_id());
        set_active();
        const cudaError_t status = call();
        before.set_active();
        NVBENCH_CUDA_CALL(status);
    }

    int number(cudaDeviceAttr attribute) const
    {
        int value = 0;
        NVBENCH_CUDA_CALL(cudaDeviceGetAttribute(&value, attribute, m_id));
        return value;
    }

    std::size_t size(cudaDeviceAttr attribute) const
    {
        return static_cast<std::size_t>(number(attribute));
    }
#endif

  private:
    int m_id;
};

} // namespace nvbench
