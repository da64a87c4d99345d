// A C program that calls Sum.java.

#include <jni.h>
#include <stdio.h>

int main(void) {
  JavaVM *vm;
  JNIEnv *env;
  JavaVMInitArgs arguments = {JNI_VERSION_24};
  if (JNI_CreateJavaVM(&vm, (void **)&env, &arguments) != JNI_OK)
    return 1;
  jclass sum = (*env)->FindClass(env, "Sum");
  if (!sum) {
    (*env)->ExceptionDescribe(env);
    return 1;
  }
  jmethodID describe =
      (*env)->GetStaticMethodID(env, sum, "describe", "(I)Ljava/lang/String;");
  jstring text = (*env)->CallStaticObjectMethod(env, sum, describe, 100);
  const char *bytes = (*env)->GetStringUTFChars(env, text, NULL);
  puts(bytes);
  (*env)->ReleaseStringUTFChars(env, text, bytes);
  return (*vm)->DestroyJavaVM(vm);
}
