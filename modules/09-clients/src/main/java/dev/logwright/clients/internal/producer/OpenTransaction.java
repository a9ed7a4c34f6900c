package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Retries;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Member;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.TxnOffsetCommit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What one transaction has touched, and whether it can still commit. */
final class OpenTransaction {
    private final EventLoop loop;
    private final TransactionCalls calls;
    private final Epoch epoch;
    private final Set<TopicPartition> enrolled = new TreeSet<>();
    private final Set<TopicPartition> wanted = new TreeSet<>();
    private CompletableFuture<Void> enrolling = completedFuture(null);
    private boolean empty = true;
    private @Nullable ClientFailure spoiledBy;

    OpenTransaction(EventLoop loop, TransactionCalls calls, Epoch epoch) {
        this.loop = loop;
        this.calls = calls;
        this.epoch = epoch;
    }

    /** Whether the coordinator cannot have heard of it. */
    boolean isEmpty() {
        return empty;
    }

    /** The first of the reasons for which it must be aborted. */
    Optional<ClientFailure> spoiledBy() {
        return Optional.ofNullable(spoiledBy);
    }

    void spoil(ClientFailure reason) {
        if (spoiledBy == null) {
            spoiledBy = reason;
        }
    }

    /** Returns a record's fate with one addition: if the record fails, the transaction cannot commit without it. */
    Fate watch(Fate fate) {
        return new Fate() {
            @Override
            public void delivered(Receipt receipt) {
                fate.delivered(receipt);
            }

            @Override
            public void failed(ClientFailure failure) {
                spoil(failure);
                fate.failed(failure);
            }
        };
    }

    boolean includes(TopicPartition partition) {
        return enrolled.contains(partition);
    }

    /**
     * Tells the coordinator of a partition, which it must know of to send it a marker. Partitions that ask at the same
     * moment share a request. One that asks during a request only waits for that, and must then ask again.
     */
    CompletableFuture<Void> enrol(TopicPartition partition) {
        empty = false;
        wanted.add(partition);
        if (enrolling.isDone()) {
            var gathered = new CompletableFuture<Void>();
            loop.execute(() -> gathered.complete(null));
            enrolling = gathered.thenCompose(now -> {
                wanted.removeAll(enrolled);
                List<TopicPartition> asked = List.copyOf(wanted);
                return calls.addPartitions(epoch, asked).thenRun(() -> enrolled.addAll(asked));
            });
        }
        return enrolling;
    }

    CompletableFuture<Void> sendOffsets(Map<TopicPartition, Committed> offsets, Member member, Retries retries) {
        String action = "send the offsets of the group '" + member.groupId() + "'";
        if (member.hasLapsed()) {
            return failedFuture(ClientFailure.of(ErrorCode.UNKNOWN_MEMBER_ID).prevented(action));
        }
        if (epoch.hasUnanswered(TxnOffsetCommit.API)) {
            String reason = "earlier offsets of this transaction may still be on their way, and would replace these";
            return failedFuture(new ClientFailure(ErrorCode.INVALID_TXN_STATE, reason).prevented(action));
        }
        empty = false;
        return retries.run(action, () -> calls.addGroup(epoch, member.groupId()))
                .thenCompose(added -> retries.run(action, () -> calls.commitOffsets(epoch, member, offsets)));
    }
}
