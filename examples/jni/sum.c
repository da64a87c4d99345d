// The native method of Sum.java.

#include <jni.h>

JNIEXPORT jlong Java_Sum_sum(JNIEnv *env, jclass type, jintArray array) {
  jsize length = (*env)->GetArrayLength(env, array);
  jint *values = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  jlong sum = 0;
  for (jsize index = 0; index < length; ++index)
    sum += values[index];
  (*env)->ReleasePrimitiveArrayCritical(env, array, values, JNI_ABORT);
  return sum;
}
