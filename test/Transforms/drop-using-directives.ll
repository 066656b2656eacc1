; The unit keeps its description, but for what `using` brought in.
; RUN: clc-opt %s --passes=drop-using-directives --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-NOT: DIImportedEntity
; CHECK: DICompileUnit
; CHECK-NOT: DIImportedEntity
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, imports: !2)
!1 = !DIFile(filename: "k.clcpp", directory: "")
!2 = !{!3}
!3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !4, file: !1, line: 2)
!4 = !DINamespace(name: "n", scope: null)
!5 = !{i32 2, !"Debug Info Version", i32 3}
