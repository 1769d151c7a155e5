// The few functions of CUDA's driver that torch calls beside the runtime. There is always a context.

int cuInit(unsigned flags) { return 0; }

int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active) {
    *flags = 0;
    *active = 1;
    return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device) {
    *context = (void *)1;
    return 0;
}

int cuCtxGetCurrent(void **context) { return cuDevicePrimaryCtxRetain(context, 0); }

int cuCtxSetCurrent(void *context) { return 0; }
