// The functions of CUDA's driver that Triton's own launcher calls. Each launch goes to a callback.

#include <stdlib.h>
#include "cuda.h"

static __thread CUcontext current;  // A new thread has none, and neither has autograd's.
static void (*on_launch)(CUfunction, unsigned, unsigned, unsigned, CUstream, void **);

void mock_on_launch(void *callback) { on_launch = callback; }

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **parameters, void **extra) {
  if (!current) return CUDA_ERROR_INVALID_CONTEXT;
  on_launch(function, config->gridDimX, config->blockDimX, config->sharedMemBytes, config->hStream, parameters);
  return CUDA_SUCCESS;
}

#define ANSWER(place, value) { *(place) = (value); return CUDA_SUCCESS; }

CUresult cuGetErrorString(CUresult error, const char **text) ANSWER(text, "the mock driver failed")
CUresult cuDriverGetVersion(int *version) ANSWER(version, CUDA_VERSION)
CUresult cuDeviceGet(CUdevice *device, int index) ANSWER(device, index)
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice device) ANSWER(value, 1 << 16)
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) ANSWER(context, (CUcontext)1)
CUresult cuCtxGetCurrent(CUcontext *context) ANSWER(context, current)
CUresult cuCtxSetCurrent(CUcontext context) ANSWER(&current, context)
CUresult cuCtxGetDevice(CUdevice *device) ANSWER(device, 0)
CUresult cuCtxGetLimit(size_t *value, CUlimit which) ANSWER(value, 0)
CUresult cuModuleLoadData(CUmodule *module, const void *image) ANSWER(module, malloc(1))
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) ANSWER(function, (CUfunction)module)
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute which, CUfunction function)
  ANSWER(value, which == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 1024 : 0)
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute which, CUdeviceptr pointer) ANSWER((CUdeviceptr *)value, pointer)

CUresult cuModuleUnload(CUmodule module) { return CUDA_SUCCESS; }
CUresult cuCtxSetLimit(CUlimit which, size_t value) { return CUDA_SUCCESS; }
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute which, int value) { return CUDA_SUCCESS; }
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) { return CUDA_SUCCESS; }
