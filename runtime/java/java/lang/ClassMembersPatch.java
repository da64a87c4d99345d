package java.lang;

import dexrt.patch.Original;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.Constructor;
import java.lang.reflect.DexMembers;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;

/** Lists a class's members. Asking for all of a kind fails if one of them names an absent class. */
@Patch(Class.class)
final class ClassMembersPatch {
  @Replace
  private Field[] getDeclaredFields0(boolean publicOnly) {
    return DexMembers.list((Class<?>) (Object) this, Field.class, publicOnly);
  }

  @Replace
  private Method[] getDeclaredMethods0(boolean publicOnly) {
    return DexMembers.list((Class<?>) (Object) this, Method.class, publicOnly);
  }

  @Replace
  private Constructor<?>[] getDeclaredConstructors0(boolean publicOnly) {
    return DexMembers.list((Class<?>) (Object) this, Constructor.class, publicOnly);
  }

  @Replace
  private RecordComponent[] getRecordComponents0() {
    return DexMembers.listComponents((Class<?>) (Object) this);
  }

  @Original("getDeclaredFields")
  private native Field[] listDeclaredFields();

  @Replace
  public Field[] getDeclaredFields() {
    return ifComplete(listDeclaredFields(), false);
  }

  @Original("getDeclaredMethods")
  private native Method[] listDeclaredMethods();

  @Replace
  public Method[] getDeclaredMethods() {
    return ifComplete(listDeclaredMethods(), false);
  }

  @Original("getDeclaredConstructors")
  private native Constructor<?>[] listDeclaredConstructors();

  @Replace
  public Constructor<?>[] getDeclaredConstructors() {
    return ifComplete(listDeclaredConstructors(), false);
  }

  @Original("privateGetPublicFields")
  private native Field[] listPublicFields();

  @Replace
  private Field[] privateGetPublicFields() {
    return ifComplete(listPublicFields(), true);
  }

  @Original("privateGetPublicMethods")
  private native Method[] listPublicMethods();

  @Replace
  private Method[] privateGetPublicMethods() {
    return ifComplete(listPublicMethods(), true);
  }

  @Original("getConstructors")
  private native Constructor<?>[] listPublicConstructors();

  @Replace
  public Constructor<?>[] getConstructors() {
    return ifComplete(listPublicConstructors(), true);
  }

  private <M> M[] ifComplete(M[] members, boolean publicOnly) {
    DexMembers.checkComplete(
        (Class<?>) (Object) this, members.getClass().getComponentType(), publicOnly);
    return members;
  }
}
