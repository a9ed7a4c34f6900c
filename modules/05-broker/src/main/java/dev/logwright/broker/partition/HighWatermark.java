package dev.logwright.broker.partition;

/** The offset below which records are safe enough to show to consumers, and to acknowledge at {@code acks=all}. */
public interface HighWatermark {
    long offset();

    /** The leader now has everything before {@code endOffset}, as durably as its flush settings ask. */
    void leaderHas(long endOffset);

    /** False while a new leader cannot yet tell how far its predecessor's high watermark had got. */
    default boolean isCurrent() {
        return true;
    }

    /** With no replica to wait for, the high watermark follows the leader's own writes. */
    static HighWatermark ofLoneLeader(long endOffset) {
        return new HighWatermark() {
            private long offset = endOffset;

            @Override
            public long offset() {
                return offset;
            }

            @Override
            public void leaderHas(long endOffset) {
                offset = Math.max(offset, endOffset);
            }
        };
    }
}
