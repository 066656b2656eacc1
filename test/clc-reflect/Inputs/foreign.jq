.kernels[]
| [.name, .reqd_work_group_size, .vec_type_hint, .attributes, .local_memory_size, .requires, .calls],
  (.args[] | [.name, .kind, .type_name, .type_qualifiers, .size,
              [.fields[]? | [.name, .offset, .size]]])
