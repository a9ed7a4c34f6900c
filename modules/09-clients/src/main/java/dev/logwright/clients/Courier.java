package dev.logwright.clients;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.producer.Fate;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries records from the application's threads to the producer's core, and their outcomes back. A task on the loop
 * costs more than a small record does, so all that are sent before the loop gets round to them travel in one parcel.
 */
final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);

    private final ClientThread thread;
    private final ProducerCore core;
    private final MemoryGate memory;
    private @Nullable Parcel open;

    Courier(ClientThread thread, ProducerCore core, MemoryGate memory) {
        this.thread = thread;
        this.core = core;
        this.memory = memory;
    }

    /** Takes a record whose memory has been reserved. The core gets it before any call that is made after this one. */
    CompletableFuture<RecordMetadata> send(OutgoingRecord record, Callback callback) {
        var result = new GuardedFuture<RecordMetadata>(thread);
        Parcel parcel;
        CompletableFuture<Void> finished;
        synchronized (this) {
            if (open != null) {
                open.add(record, callback, result);
                return result;
            }
            parcel = new Parcel();
            parcel.add(record, callback, result);
            open = parcel;
            finished = thread.start(parcel::unpack);
        }
        var unused = finished.whenComplete((done, loopStopped) -> {
            if (loopStopped != null) {
                parcel.abandon(thread.translate(loopStopped));
                memory.offer();
            }
        });
        return result;
    }

    /** Calls back, and then completes the future. Exactly one of the last two is null. */
    static void tell(
            Callback callback,
            CompletableFuture<RecordMetadata> result,
            @Nullable RecordMetadata metadata,
            @Nullable RuntimeException failure) {
        try {
            callback.onCompletion(metadata, failure);
        } catch (RuntimeException | Error e) {
            // The record's future must complete whatever the callback does.
            LOG.error("A callback of the producer threw", e);
        }
        if (failure == null) {
            result.complete(metadata);
        } else {
            result.completeExceptionally(failure);
        }
    }

    private synchronized void seal(Parcel parcel) {
        if (parcel.equals(open)) {
            open = null;
        }
    }

    private final class Parcel {
        /** An item is forgotten when it ends, or one that is stuck would keep all its companions in memory. */
        private final List<@Nullable Item> items = new ArrayList<>();

        private final CompletableFuture<Void> finished = new CompletableFuture<>();
        private int ended;

        void add(OutgoingRecord record, Callback callback, CompletableFuture<RecordMetadata> result) {
            items.add(new Item(items.size(), record, callback, result));
        }

        CompletableFuture<Void> unpack() {
            seal(this);
            for (Item item : items) {
                if (item != null) {
                    core.send(item.record, item);
                }
            }
            return finished;
        }

        void abandon(RuntimeException failure) {
            seal(this);
            for (Item item : items) {
                if (item != null) {
                    item.end(null, failure);
                }
            }
        }

        private final class Item implements Fate {
            private final int index;
            private final OutgoingRecord record;
            private final Callback callback;
            private final CompletableFuture<RecordMetadata> result;

            /** The thread that closes the producer may abandon the parcel while the loop runs its last task. */
            private final AtomicBoolean told = new AtomicBoolean();

            Item(int index, OutgoingRecord record, Callback callback, CompletableFuture<RecordMetadata> result) {
                this.index = index;
                this.record = record;
                this.callback = callback;
                this.result = result;
            }

            @Override
            public void delivered(Receipt receipt) {
                end(new RecordMetadata(receipt), null);
            }

            @Override
            public void failed(ClientFailure failure) {
                end(null, new ClientException(failure));
            }

            void end(@Nullable RecordMetadata metadata, @Nullable RuntimeException failure) {
                if (told.getAndSet(true)) {
                    return;
                }
                items.set(index, null);
                memory.release((int) record.memory());
                tell(callback, result, metadata, failure);
                if (++ended == items.size()) {
                    finished.complete(null);
                }
            }
        }
    }
}
