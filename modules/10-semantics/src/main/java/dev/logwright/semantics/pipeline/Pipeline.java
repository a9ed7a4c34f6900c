package dev.logwright.semantics.pipeline;

import java.util.List;

/** A consumer and a producer. The process may die at any call, and its successor reads from the committed offsets. */
public interface Pipeline {
    /** Returns the next records, perhaps none, and moves the position past them. */
    List<String> poll();

    /** Puts a result in the producer's buffer. It may reach the log at any time, or be lost with the process. */
    void send(String result);

    /** Waits until all that has been sent is in the log. */
    void flush();

    /** Commits the position, outside any transaction. */
    void commitOffsets();

    void beginTransaction();

    /** Makes the position part of the open transaction. */
    void sendOffsetsToTransaction();

    /** Flushes and commits. Returns false if the transaction cannot commit, and must be aborted. */
    boolean commitTransaction();

    void abortTransaction();

    /** Moves the position back to the committed offsets. It waits for any that are in an open transaction. */
    void rewind();
}
