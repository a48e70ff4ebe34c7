#pragma once

#include <nvbench/device_info.cuh>

#include <vector>

#ifdef WARPMARK_NVBENCH_CUDA

namespace nvbench
{

/* The GPUs that this process can see. */
struct device_manager {
    using device_info_vector = std::vector<device_info>;

    static device_manager &get()
    {
        static device_manager manager;
        return manager;
    }

    const device_info_vector &get_devices() const
    {
        return m_devices;
    }
    int get_number_of_devices() const
    {
        return static_cast<int>(m_devices.size());
    }
    const device_info &get_device(int id) const
    {
        return m_devices.at(static_cast<std::size_t>(id));
    }

  private:
    device_manager()
    {
        int count = 0;
        NVBENCH_CUDA_CALL(cudaGetDeviceCount(&count));
        for (int id = 0; id < count; id++)
            m_devices.emplace_back(id);
    }

    device_info_vector m_devices;
};

} // namespace nvbench

#endif
