// Compiles to valid SPIR-V with an Initializer entry point that constructs the ticket counter.
// RUN: compile-each-level %t %s -cl-std=CLC++2021
// RUN: spirv-dis %t.O0.spv | FileCheck %s
// CHECK: OpExecutionMode {{.*}} Initializer

struct Ticket { int next; Ticket(int first) { next = first * 3; } };
global Ticket ticket(14);
kernel void draw(global int *out) { *out = ticket.next; }
