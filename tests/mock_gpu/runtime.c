// A CUDA runtime on host memory, with one device. It has a capacity, the rules of stream capture, and a
// clock of its own. It runs no kernel: Python computes each one at once, and tells this file what it cost.
#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Python reads and sets these.
size_t mock_capacity, mock_used;
int mock_dry;  // Whether kernels and copies do nothing.
double mock_now;  // The host's time, in seconds.
double mock_launch_seconds, mock_kernel_seconds;  // The host's time for a launch, and the device's least.

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double later(double a, double b) { return a > b ? a : b; }

// Errors.

static __thread cudaError_t last_error;
static cudaError_t fail(cudaError_t error) { return last_error = error; }

cudaError_t cudaPeekAtLastError(void) { return last_error; }

cudaError_t cudaGetLastError(void) {
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorName(cudaError_t error) { return "cudaErrorMock"; }

const char *cudaGetErrorString(cudaError_t error) {
    switch (error) {
    case cudaErrorMemoryAllocation: return "out of memory";
    case cudaErrorNotSupported: return "the mock GPU has no twin for this kernel";
    case cudaErrorStreamCaptureUnsupported: return "operation not permitted when stream is capturing";
    case cudaErrorStreamCaptureInvalidated: return "operation failed due to a previous error during capture";
    case cudaErrorStreamCaptureIsolation: return "dependency created on uncaptured work in another stream";
    case cudaErrorStreamCaptureImplicit: return "operation would make another stream depend on a capturing one";
    default: return "an error of the mock GPU";
    }
}

// The device. It is an H200 by its architecture and its limits.

enum { PROCESSORS = 132, SHARED_MEMORY = 232448, LARGEST_GRID = 2147483647 };

cudaError_t cudaGetDeviceCount(int *count) { *count = 1; return cudaSuccess; }
cudaError_t cudaGetDevice(int *device) { *device = 0; return cudaSuccess; }
cudaError_t cudaSetDevice(int device) { return device ? fail(cudaErrorInvalidDevice) : cudaSuccess; }
cudaError_t cudaDriverGetVersion(int *version) { *version = CUDART_VERSION; return cudaSuccess; }
cudaError_t cudaRuntimeGetVersion(int *version) { *version = CUDART_VERSION; return cudaSuccess; }

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    *properties = (struct cudaDeviceProp){
        .name = "Mock GPU",
        .major = 9,
        .totalGlobalMem = mock_capacity,
        .l2CacheSize = 1 << 20,
        .multiProcessorCount = PROCESSORS,
        .warpSize = 32,
        .maxThreadsPerBlock = 1024,
        .maxThreadsPerMultiProcessor = 2048,
        .maxBlocksPerMultiProcessor = 32,
        .maxThreadsDim = {1024, 1024, 64},
        .maxGridSize = {LARGEST_GRID, 65535, 65535},
        .sharedMemPerBlock = 49152,
        .sharedMemPerBlockOptin = SHARED_MEMORY,
        .sharedMemPerMultiprocessor = SHARED_MEMORY,
        .regsPerBlock = 65536,
        .regsPerMultiprocessor = 65536,
    };
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    switch (attribute) {
    case cudaDevAttrMultiProcessorCount: *value = PROCESSORS; break;
    case cudaDevAttrMaxGridDimX: *value = LARGEST_GRID; break;
    case cudaDevAttrComputeCapabilityMajor: *value = 9; break;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: *value = SHARED_MEMORY; break;
    default: *value = 0;
    }
    return cudaSuccess;
}

static int do_nothing(void) { return 0; }

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags, enum cudaDriverEntryPointQueryResult *result) {
    *function = do_nothing;
    if (result) *result = cudaDriverEntryPointSuccess;
    return cudaSuccess;
}

// Stream capture. A graph holds only its device time here, since Python records what it computes.

static struct {
    int active, invalidated;
    unsigned long long id;
    cudaStream_t stream;
    pthread_t thread;
    double seconds;
} capture;
static __thread enum cudaStreamCaptureMode capture_mode;

enum cudaStreamCaptureStatus mock_capture_status(cudaStream_t stream) {
    if (!capture.active || stream != capture.stream) return cudaStreamCaptureStatusNone;
    return capture.invalidated ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
}

static cudaError_t invalidate(cudaError_t error) {
    capture.invalidated = 1;
    return fail(error);
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    enum cudaStreamCaptureMode old = capture_mode;
    capture_mode = *mode;
    *mode = old;
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    if (capture.active) return fail(cudaErrorIllegalState);
    capture = (typeof(capture)){.active = 1, .id = capture.id + 1, .stream = stream, .thread = pthread_self()};
    return cudaSuccess;
}

static void *boxed(double seconds) {
    double *box = malloc(sizeof *box);
    *box = seconds;
    return box;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    if (!mock_capture_status(stream)) return fail(cudaErrorIllegalState);
    capture.active = 0;
    *graph = capture.invalidated ? NULL : boxed(capture.seconds);
    return capture.invalidated ? fail(cudaErrorStreamCaptureInvalidated) : cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
    *status = mock_capture_status(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph, const cudaGraphNode_t **dependencies,
                                     const cudaGraphEdgeData **edges, size_t *count) {
    *status = mock_capture_status(stream);
    if (id) *id = *status ? capture.id : 0;
    if (graph) *graph = NULL;
    if (count) *count = 0;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph, unsigned long long flags) {
    *ready = boxed(*(double *)graph);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { free(graph); return cudaSuccess; }
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) { free(ready); return cudaSuccess; }

// The queue. All streams share it. As in CUDA, the host waits when it is about a thousand launches ahead.

enum { QUEUE_DEPTH = 1024 };
static double ends[QUEUE_DEPTH], last_end;
size_t mock_launches;

static double enqueue(double seconds) {
    pthread_mutex_lock(&lock);
    double *slot = &ends[mock_launches++ % QUEUE_DEPTH];
    mock_now = later(mock_now + mock_launch_seconds, *slot);
    double end = *slot = last_end = later(mock_now, last_end) + seconds;
    pthread_mutex_unlock(&lock);
    return end;
}

void mock_launch(cudaStream_t stream, double seconds) {
    if (mock_capture_status(stream)) {
        mock_now += mock_launch_seconds;
        capture.seconds += seconds;
    } else {
        enqueue(seconds);
    }
}

// Outside a dry run, a launch gets here only if Python has no twin for the kernel.
static cudaError_t launch_compiled_kernel(cudaStream_t stream) {
    if (!mock_dry) return fail(cudaErrorNotSupported);
    mock_launch(stream, mock_kernel_seconds);
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                             cudaStream_t stream) {
    return launch_compiled_kernel(stream);
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                               cudaStream_t stream) {
    return launch_compiled_kernel(stream);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel, void **arguments) {
    return launch_compiled_kernel(config->stream);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
    mock_launch(stream, *(double *)ready);
    return cudaSuccess;
}

// The syntax kernel<<<...>>> hands its stream to the launch through these two.
static __thread cudaStream_t configured_stream;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
    configured_stream = stream;
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, cudaStream_t *stream) {
    *stream = configured_stream;
    return cudaSuccess;
}

cudaError_t __cudaGetKernel(cudaKernel_t *kernel, const void *function) { return cudaSuccess; }
cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute name, int value) { return cudaSuccess; }

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    *attributes = (struct cudaFuncAttributes){
        .ptxVersion = 90, .binaryVersion = 90, .maxThreadsPerBlock = 1024, .numRegs = 32};
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel, int threads,
                                                                   size_t shared, unsigned flags) {
    *blocks = 2;
    return cudaSuccess;
}

// Streams and events.

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    if (mock_capture_status(stream)) return invalidate(cudaErrorStreamCaptureUnsupported);
    mock_now = later(mock_now, last_end);
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) { return cudaStreamSynchronize(capture.stream); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    *stream = malloc(1);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    *least = 0;
    *greatest = -3;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) { *priority = 0; return cudaSuccess; }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaSuccess; }
cudaError_t cudaStreamDestroy(cudaStream_t stream) { free(stream); return cudaSuccess; }

struct CUevent_st {
    double seconds;
    unsigned long long capture_id;
};

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    *event = calloc(1, sizeof **event);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, 0); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { free(event); return cudaSuccess; }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    event->capture_id = mock_capture_status(stream) ? capture.id : 0;
    event->seconds = later(mock_now, last_end);
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    return cudaEventRecord(event, stream);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return event->seconds <= mock_now ? cudaSuccess : cudaErrorNotReady;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    mock_now = later(mock_now, event->seconds);
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    *milliseconds = 1000 * (end->seconds - start->seconds);
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    int is_captured = capture.active && event->capture_id == capture.id;
    if (is_captured && stream != capture.stream) return invalidate(cudaErrorStreamCaptureImplicit);
    if (!is_captured && mock_capture_status(stream)) return invalidate(cudaErrorStreamCaptureIsolation);
    return cudaSuccess;
}

// Memory. Each allocation is a mapping of its own, so a use after cudaFree faults, and pages that nothing
// writes to cost nothing.

static struct { char *start; size_t size; } blocks[1 << 16];
static int block_count;

// Whether the bytes from `start` up to `end` lie in one allocation.
int mock_owns(const char *start, const char *end) {
    for (int i = 0; i < block_count; i++)
        if (blocks[i].start <= start && end <= blocks[i].start + blocks[i].size) return 1;
    return 0;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
    *available = mock_capacity > mock_used ? mock_capacity - mock_used : 0;
    *total = mock_capacity;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t size) {
    if (mock_used + size > mock_capacity) return fail(cudaErrorMemoryAllocation);
    // Addresses only grow. The allocator breaks ties by address, so its choices then repeat from run to run.
    static char *next = (char *)(1L << 44);
    pthread_mutex_lock(&lock);
    *pointer = mmap(next, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (*pointer != MAP_FAILED) {
        blocks[block_count++] = (typeof(*blocks)){*pointer, size};
        mock_used += size;
        next += size + (2 << 20);
    }
    pthread_mutex_unlock(&lock);
    return *pointer == MAP_FAILED ? fail(cudaErrorMemoryAllocation) : cudaSuccess;
}

cudaError_t cudaFree(void *pointer) {
    int is_capturing = capture.active && pthread_equal(capture.thread, pthread_self());
    if (pointer && is_capturing && capture_mode != cudaStreamCaptureModeRelaxed)
        return invalidate(cudaErrorStreamCaptureUnsupported);
    pthread_mutex_lock(&lock);
    for (int i = 0; i < block_count; i++) {
        if (blocks[i].start != pointer) continue;
        munmap(pointer, blocks[i].size);
        mock_used -= blocks[i].size;
        blocks[i] = blocks[--block_count];
        break;
    }
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

// Pinned memory lies in a range of addresses of its own, by which it is recognised. It is never given back.
static char *const pinned_start = (char *)(1L << 43), *pinned_end = pinned_start;

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags) {
    pthread_mutex_lock(&lock);
    *pointer = mmap(pinned_end, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pinned_end += (size + 4095) / 4096 * 4096;
    pthread_mutex_unlock(&lock);
    return *pointer == MAP_FAILED ? fail(cudaErrorMemoryAllocation) : cudaSuccess;
}

cudaError_t cudaFreeHost(void *pointer) { return cudaSuccess; }

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer) {
    int is_pinned = pinned_start <= (char *)pointer && (char *)pointer < pinned_end;
    *attributes = (struct cudaPointerAttributes){.type = is_pinned ? cudaMemoryTypeHost : cudaMemoryTypeUnregistered};
    return cudaSuccess;
}

// In a dry run every value on the device reads as zero. Small uploads still take place, since a table that is
// cached on the device may outlive the dry run.
enum { SMALL_UPLOAD = 1 << 20 };

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream) {
    if (!mock_dry || (kind == cudaMemcpyHostToDevice && size <= SMALL_UPLOAD)) memmove(to, from, size);
    else if (kind == cudaMemcpyDeviceToHost) memset(to, 0, size);
    mock_launch(stream, mock_kernel_seconds);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
    return cudaMemcpyAsync(to, from, size, kind, NULL);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) {
    if (!mock_dry) memset(to, value, size);
    mock_launch(stream, mock_kernel_seconds);
    return cudaSuccess;
}
