; Types and functions lose their template parameters.
; RUN: clc-opt %s --passes=drop-template-parameters --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: DICompositeType
; CHECK-NOT: DITemplateValueParameter
define void @f() !dbg !6 {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, retainedTypes: !{!2})
!1 = !DIFile(filename: "k.clcpp", directory: "")
!2 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", templateParams: !3)
!3 = !{!4}
!4 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, name: "T", value: !{})
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition, templateParams: !3)
