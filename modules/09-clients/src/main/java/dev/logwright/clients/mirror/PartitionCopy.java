package dev.logwright.clients.mirror;

import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.mirror.Checkpoint.Witness;
import dev.logwright.pubsub.TopicPartition;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How far one partition has been copied, and whether the source's log still continues from there. */
final class PartitionCopy {
    private final TopicPartition partition;
    private final int maxBatchBytes;
    private final MirrorProgress progress;
    private @Nullable Witness witness;
    private long firstUnsent;

    PartitionCopy(TopicPartition partition, Checkpoint from, int maxBatchBytes) {
        this.partition = partition;
        this.maxBatchBytes = maxBatchBytes;
        progress = new MirrorProgress(from.resumeAt());
        witness = from.witness();
        firstUnsent = from.resumeAt();
    }

    /** Returns the most that the target's topic takes in one batch. */
    int maxBatchBytes() {
        return maxBatchBytes;
    }

    /** Returns where to read, in a log that now spans these offsets: at the witness, if it is there to be checked. */
    long readFrom(long beginning, long end, boolean skipDeleted, Consumer<String> report) {
        if (firstUnsent > end) {
            throw rewritten("ends at offset " + end + ", and had been copied up to " + firstUnsent);
        }
        if (firstUnsent < beginning) {
            String loss = "The source has deleted offsets " + firstUnsent + " to " + (beginning - 1) + " of "
                    + partition + ", which had not been copied.";
            if (!skipDeleted) {
                throw new MirrorException(loss + " To go on without them, add --skip-deleted.");
            }
            report.accept(loss);
            reached(beginning);
        }
        return witness != null && witness.sourceOffset() >= beginning ? witness.sourceOffset() : firstUnsent;
    }

    /** Says whether a record is to be sent, and if so counts it as sent. */
    boolean take(ConsumerRecord<?, ?> record) {
        if (witness != null && record.offset() == witness.sourceOffset() && record.timestamp() != witness.timestamp()) {
            throw rewritten("has another record at offset " + record.offset() + " than the one that was copied");
        }
        if (record.offset() < firstUnsent) {
            return false;
        }
        progress.sent(record.offset());
        firstUnsent = record.offset() + 1;
        return true;
    }

    void acknowledged(Witness copied) {
        progress.acknowledged(copied.sourceOffset());
        if (copied.sourceOffset() < progress.resumeAt()) {
            witness = copied;
        }
    }

    void reached(long position) {
        progress.reached(position);
        firstUnsent = Math.max(firstUnsent, position);
    }

    Checkpoint checkpoint() {
        return new Checkpoint(progress.resumeAt(), witness);
    }

    private MirrorException rewritten(String evidence) {
        return new MirrorException("The source's " + partition + " " + evidence
                + ": the topic was made again, or lost records. To copy it from its beginning, delete the target's"
                + " topic or give the mirror a new --name.");
    }
}
