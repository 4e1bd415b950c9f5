/* A JVMTI agent that samples allocations, as profilers do, and keeps the first sampled Stacks.Held in a JNI global reference. */
#include <jvmti.h>
#include <string.h>

static jobject kept;

static void JNICALL sampled(jvmtiEnv *tool, JNIEnv *jni, jthread thread, jobject object, jclass type, jlong bytes) {
    char *name;
    (void) thread;
    (void) bytes;
    if (kept == NULL && (*tool)->GetClassSignature(tool, type, &name, NULL) == JVMTI_ERROR_NONE) {
        if (strcmp(name, "LStacks$Held;") == 0) {
            kept = (*jni)->NewGlobalRef(jni, object);
        }
        (*tool)->Deallocate(tool, (unsigned char *) name);
    }
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    jvmtiEnv *tool;
    jvmtiCapabilities wanted;
    jvmtiEventCallbacks callbacks;
    (void) options;
    (void) reserved;
    memset(&wanted, 0, sizeof wanted);
    memset(&callbacks, 0, sizeof callbacks);
    wanted.can_generate_sampled_object_alloc_events = 1;
    callbacks.SampledObjectAlloc = sampled;
    return (*vm)->GetEnv(vm, (void **) &tool, JVMTI_VERSION_11) != JNI_OK
           || (*tool)->AddCapabilities(tool, &wanted) != JVMTI_ERROR_NONE
           || (*tool)->SetEventCallbacks(tool, &callbacks, (jint) sizeof callbacks) != JVMTI_ERROR_NONE
           || (*tool)->SetHeapSamplingInterval(tool, 4096) != JVMTI_ERROR_NONE
           || (*tool)->SetEventNotificationMode(tool, JVMTI_ENABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, NULL) != JVMTI_ERROR_NONE;
}
