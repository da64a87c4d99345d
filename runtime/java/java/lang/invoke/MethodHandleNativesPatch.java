package java.lang.invoke;

import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.Constructor;
import java.lang.reflect.DexMembers;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;

@Patch(MethodHandleNatives.class)
class MethodHandleNativesPatch {
  /** Start-up has told the library that handles work. */
  @Initializer
  static void initialize() {}

  @Replace
  static void init(MemberName name, Object reflected) {
    var member = (Member) reflected;
    boolean isStatic = Modifier.isStatic(member.getModifiers());
    int kind = member instanceof Field
        ? isStatic ? MethodHandleInfo.REF_getStatic : MethodHandleInfo.REF_getField
        : member instanceof Constructor ? MethodHandleInfo.REF_newInvokeSpecial
        : isStatic ? MethodHandleInfo.REF_invokeStatic
        : member.getDeclaringClass().isInterface() ? MethodHandleInfo.REF_invokeInterface
        : MethodHandleInfo.REF_invokeVirtual;
    ((MemberNamePatch) (Object) name).resolveTo(member, kind);
  }

  @Replace
  static MemberName resolve(MemberName name, Class<?> caller, int modes, boolean isSpeculative) {
    Class<?> owner = name.getDeclaringClass();
    Member found = name.isField()
        ? DexMembers.resolveField(owner, name.getName(), name.getFieldType().descriptorString())
        : DexMembers.resolveExecutable(owner, name.getName(), name.getMethodDescriptor());
    if (found == null && isSpeculative) {
      return null;
    }
    if (found == null) {
      throw name.isField() ? new NoSuchFieldError(name.getName())
          : new NoSuchMethodError(name.getName());
    }
    ((MemberNamePatch) (Object) name).resolveTo(found, name.getReferenceKind());
    return name;
  }
}
