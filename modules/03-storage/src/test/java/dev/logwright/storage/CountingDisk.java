package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the calls on a disk and its files: a cost that, unlike time, does not depend on the machine's mood. */
final class CountingDisk {
    private CountingDisk() {}

    static Disk around(Disk disk, AtomicLong calls) {
        return counting(Disk.class, disk, calls);
    }

    private static <T> T counting(Class<T> type, T target, AtomicLong calls) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    calls.incrementAndGet();
                    try {
                        Object result = method.invoke(target, arguments);
                        return result instanceof DiskFile file ? counting(DiskFile.class, file, calls) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
