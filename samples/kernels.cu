// kernels.ptx is what nvcc 13.5 makes of this file: nvcc -ptx -arch=sm_90 kernels.cu

__global__ void saxpy(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}

__device__ __noinline__ float warp_sum(float value) {
    for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
    return value;
}

__global__ void __launch_bounds__(256) block_sum(const float *values, char negate, float *total) {
    __shared__ float partial[8];
    float sum = warp_sum(values[blockIdx.x * 256 + threadIdx.x]);
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x < 32) {
        sum = warp_sum(threadIdx.x < 8 ? partial[threadIdx.x] : 0.0f);
        if (threadIdx.x == 0) atomicAdd(total, negate ? -sum : sum);
    }
}
