package dev.logwright.broker.partition;

import dev.logwright.storage.record.BatchHeader;
import java.util.function.Predicate;

/**
 * What a replica remembers of those who write to it, so as to recognize a batch that is sent twice. Every replica works it
 * out from the batches that it appends. Unlike other derived state it must outlast them, so it can be put into words.
 */
public interface ProducerMemory extends DerivedState, AppendGate {
    /** Describes what was remembered when the log ended at {@code offset}. The log keeps this as its notes. */
    String asOf(long offset);

    /** Replaces what is remembered by another replica's description, because this log now starts where that one does. */
    void adopt(String description);

    /** Forgets the batches from {@code offset} on, which have been cut off. */
    void truncatedTo(long offset);

    /** Returns a test, which any thread may use, for the batches that are remembered at this moment. */
    Predicate<BatchHeader> remembered();

    /** This broker is to hold the partition no longer. */
    void end();
}
