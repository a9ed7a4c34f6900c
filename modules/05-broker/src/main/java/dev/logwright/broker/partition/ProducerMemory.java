package dev.logwright.broker.partition;

import dev.logwright.storage.CleanerPolicy;
import dev.logwright.wire.message.Fetch.AbortedTransaction;
import java.util.List;

/**
 * What a replica remembers of those who write to it: their last batches, so as to recognize one that is sent twice, and
 * their transactions. Every replica works it out from the batches that it appends. Unlike other derived state it must
 * outlast them, so it can be saved as text. Chapter 10 implements it, and explains its terms.
 */
public interface ProducerMemory extends DerivedState, AppendGate {
    /** Returns the offset at which a consumer that asks for committed records alone must stop. */
    long lastStableOffset(long highWatermark);

    /** Returns how far one such read may go, which is short of the last stable offset only if very many have aborted. */
    long readLimit(long from, long lastStableOffset);

    /** Returns the transactions whose records it must skip, among the offsets from {@code from} up to {@code to}. */
    List<AbortedTransaction> aborted(long from, long to);

    /** Returns what compaction may do at this moment, given what it could if there were no producers to think of. */
    CleanerPolicy restrict(CleanerPolicy policy);

    /** Describes what was remembered when the log ended at a committed offset. The log keeps this as its notes. */
    String asOf(long offset);

    /** Replaces what is remembered by another replica's description, because this log now starts where that one does. */
    void adopt(String description);

    /** Forgets the batches from {@code offset} on, which have been cut off. */
    void truncatedTo(long offset);

    /** This broker is to hold the partition no longer. */
    void end();
}
