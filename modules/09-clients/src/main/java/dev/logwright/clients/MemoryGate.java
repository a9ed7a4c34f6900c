package dev.logwright.clients;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** A producer's core refuses a record for which it has no room. Callers queue here instead, until it has. */
final class MemoryGate {
    private final ClientThread thread;
    private final Semaphore free;

    /** Freed, and not yet offered. Offering it record by record would wake a waiting caller for each. */
    private final AtomicInteger freed = new AtomicInteger();

    MemoryGate(ClientThread thread, int bytes) {
        this.thread = thread;
        this.free = new Semaphore(bytes, /* fair= */ true);
    }

    boolean tryReserve(int bytes, long patienceMillis) {
        try {
            if (free.tryAcquire(bytes, 0, MILLISECONDS)) {
                return true;
            }
            offer();
            return free.tryAcquire(bytes, patienceMillis, MILLISECONDS);
        } catch (InterruptedException e) {
            throw thread.interrupted(e);
        }
    }

    void release(int bytes) {
        if (freed.getAndAdd(bytes) == 0) {
            thread.post(this::offer);
        }
    }

    /** Offers what has been released now, which is for when the loop has stopped and cannot. */
    void offer() {
        free.release(freed.getAndSet(0));
    }
}
