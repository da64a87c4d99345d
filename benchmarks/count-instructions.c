// A plugin for qemu 7 that prints how many instructions the guest ran. Debian
// ships no header for plugins, so this declares what it uses.

#include <stdint.h>
#include <stdio.h>

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*translated)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block,
                                          void (*run)(unsigned, void *),
                                          int flags, void *data);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*end)(uint64_t, void *),
                                    void *data);
size_t qemu_plugin_tb_n_insns(const void *block);

const int qemu_plugin_version = 1;

enum { kMostThreads = 256 };
// Each thread has its own cache line.
static struct {
  _Alignas(64) uint64_t count;
} threads[kMostThreads];

static void countBlock(unsigned thread, void *length) {
  threads[thread % kMostThreads].count += (uintptr_t)length;
}

static void watchBlock(uint64_t id, void *block) {
  qemu_plugin_register_vcpu_tb_exec_cb(block, countBlock, 0,
                                       (void *)qemu_plugin_tb_n_insns(block));
}

static void printTotal(uint64_t id, void *data) {
  unsigned long long total = 0;
  for (int thread = 0; thread < kMostThreads; ++thread)
    total += threads[thread].count;
  fprintf(stderr, "instructions %llu\n", total);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, watchBlock);
  qemu_plugin_register_atexit_cb(id, printTotal, NULL);
  return 0;
}
