package dev.logwright.groups;

/** What a coordinator keeps for one partition of its internal topic, while this broker leads that in one epoch. */
public interface CoordinatorShard {
    /** Returns the partition's leader epoch. */
    int epoch();

    /** Returns roughly how much memory it takes. */
    long sizeInBytes();

    /** Ends its work, because the epoch is over or the broker is stopping. */
    void close();
}
