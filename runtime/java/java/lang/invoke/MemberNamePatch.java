package java.lang.invoke;

import dexrt.patch.Alias;
import dexrt.patch.Patch;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Resolves names by reflection. */
@Patch(MemberName.class)
final class MemberNamePatch {
  @Alias private Class<?> clazz;
  @Alias private int flags;

  private Member member;

  static Member getMember(MemberName name) {
    return ((MemberNamePatch) (Object) name).member;
  }

  void resolveTo(Member found, int referenceKind) {
    member = found;
    clazz = found.getDeclaringClass();
    flags = found.getModifiers()
        | referenceKind << MethodHandleNatives.Constants.MN_REFERENCE_KIND_SHIFT
        | (found instanceof Method ? MemberName.IS_METHOD
            : found instanceof Field ? MemberName.IS_FIELD
            : MemberName.IS_CONSTRUCTOR);
    if (found instanceof Field && Modifier.isFinal(flags)
        && (Modifier.isStatic(flags) || clazz.isRecord())) {
      flags |= MemberName.TRUSTED_FINAL;
    }
  }
}
