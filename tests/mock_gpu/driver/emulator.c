// Runs the threads of a launch one after another, and watches their memory accesses.
// `ptx.py` writes the function `step`, which runs one thread until it has to wait or is done.

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t u64;
typedef uint32_t u32;
typedef uint16_t u16;
typedef uint8_t u8;
typedef int64_t s64;
typedef int32_t s32;
typedef int16_t s16;
typedef int8_t s8;

// Every register holds 64 bits. These read and write its floating-point values.
static float from_f32(u32 bits) { float value; memcpy(&value, &bits, 4); return value; }
static double from_f64(u64 bits) { double value; memcpy(&value, &bits, 8); return value; }
static float from_f16(u16 bits) { _Float16 value; memcpy(&value, &bits, 2); return value; }
static float from_bf16(u16 bits) { return from_f32((u32)bits << 16); }
static u32 to_f32(float value) { u32 bits; memcpy(&bits, &value, 4); return bits; }
static u64 to_f64(double value) { u64 bits; memcpy(&bits, &value, 8); return bits; }
static u16 to_f16(double wide) { _Float16 value = wide; u16 bits; memcpy(&bits, &value, 2); return bits; }
static u16 to_bf16(float value) {
  u32 bits = to_f32(value);
  return isnan(value) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

static u32 permute_bytes(u32 low, u32 high, u32 selectors) {
  u64 bytes = (u64)high << 32 | low;
  u32 result = 0;
  for (int i = 0; i < 4; i++) {
    u32 selector = selectors >> 4 * i & 15, byte = bytes >> 8 * (selector & 7) & 255;
    result |= (selector & 8 ? (byte & 128 ? 255 : 0) : byte) << 8 * i;
  }
  return result;
}

enum Wait { DONE, FOR_WARP, FOR_PROGRAM };
enum { WARP = 32, MANY = -1 };

// Who last touched a byte. Programs count from 1, and an epoch lasts from one barrier to the next.
typedef struct { int program, thread, epoch; } Access;
typedef struct { Access read, write; } History;
typedef struct { u64 start, end; History *history; } Tensor;

static u8 **parameters, shared_memory[1 << 18], nowhere[64];
static u64 exchanged[WARP];  // What the lanes of a warp hand to each other.
static Tensor *tensors;
static int tensor_count, shared_bytes, program, thread, epoch;
static char *fault;

static u8 *fail(const char *what, int line) {
  if (!*fault) sprintf(fault, "%s at line %d of the PTX, in program %d, thread %d", what, line, program, thread);
  return nowhere;
}

static u8 *shared(u32 address, int size, int line) {
  if (address % size || address + size > shared_bytes) return fail("a stray access to shared memory", line);
  return shared_memory + address;
}

static int is_unordered(Access earlier) {
  return earlier.program && (earlier.program != program + 1 || (earlier.thread != thread && earlier.epoch == epoch));
}

static void record(History *byte, int writes, int line) {
  if (is_unordered(byte->write) || (writes && is_unordered(byte->read))) fail("a race", line);
  Access now = {program + 1, thread, epoch};
  if (!writes && is_unordered(byte->read)) {
    if (byte->read.program == now.program) now.thread = MANY; else now.program = MANY;
  }
  *(writes ? &byte->write : &byte->read) = now;
}

static u8 *global(u64 address, int size, int writes, int line) {
  if (address % size) return fail("a misaligned access", line);
  for (Tensor *tensor = tensors; tensor < tensors + tensor_count; tensor++) {
    if (address < tensor->start || address + size > tensor->end) continue;
    for (int i = 0; i < size; i++) record(tensor->history + (address - tensor->start) + i, writes, line);
    return (u8 *)address;
  }
  return fail("an access out of bounds", line);
}

static enum Wait step(u64 *r, int *resume, int lane);

static enum Wait run_warp(int warp, u64 *registers, int register_count, int *resume) {
  enum Wait wait;
  do {
    for (int lane = 0; lane < WARP; lane++) {
      thread = warp * WARP + lane;
      enum Wait own = resume[thread] < 0 ? DONE : step(registers + thread * register_count, resume + thread, lane);
      if (lane && own != wait) fail("a barrier that only some lanes reach", 0);
      wait = own;
    }
  } while (wait == FOR_WARP && !*fault);
  return wait;
}

// `bounds` has the start and the end of each tensor. Odd programs run their warps in the opposite order.
void launch(u8 **given, int programs, int warps, int register_count, int shared_size, u64 *bounds, int count, char *message) {
  parameters = given, shared_bytes = shared_size, tensor_count = count, fault = message;
  tensors = malloc(count * sizeof(Tensor));
  for (int i = 0; i < count; i++)
    tensors[i] = (Tensor){bounds[2 * i], bounds[2 * i + 1], calloc(bounds[2 * i + 1] - bounds[2 * i], sizeof(History))};
  size_t register_bytes = sizeof(u64) * warps * WARP * register_count;
  u64 *registers = malloc(register_bytes);
  int resume[warps * WARP];
  for (program = 0; program < programs && !*fault; program++) {
    memset(registers, 0xff, register_bytes);
    memset(shared_memory, 0xff, shared_bytes);
    memset(resume, 0, sizeof resume);
    int done = 0;
    for (epoch = 1; !done && !*fault; epoch++) {
      for (int i = 0; i < warps; i++)
        done += run_warp(program % 2 ? warps - 1 - i : i, registers, register_count, resume) == DONE;
      if (done && done != warps) fail("a barrier that only some warps reach", 0);
    }
  }
  for (int i = 0; i < count; i++) free(tensors[i].history);
  free(tensors);
  free(registers);
}
