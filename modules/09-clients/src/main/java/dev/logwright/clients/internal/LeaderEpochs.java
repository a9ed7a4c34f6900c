package dev.logwright.clients.internal;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The newest leader epoch that has been heard of for each partition. It is how a client tells that the broker it has
 * just asked knows less than one that it asked before.
 *
 * <p>Epochs fall only when a topic is deleted and made again. A broker never forgets what it has learnt, so a lower
 * epoch is believed if it comes from the very broker that told of the higher one, or long after that broker has gone.
 */
final class LeaderEpochs {
    private static final long WITNESS_GONE_MILLIS = 300_000;

    /**
     * An epoch, and the broker that told of it.
     *
     * @param contradictedAt when another broker first gave a lower one, or {@link Alarm#NEVER}
     */
    private record Heard(int epoch, Address witness, long contradictedAt) {}

    private final Map<TopicPartition, Heard> newest = new LinkedHashMap<>();

    /** Returns -1 if none is known. */
    int of(TopicPartition partition) {
        Heard heard = newest.get(partition);
        return heard == null ? -1 : heard.epoch();
    }

    /** Takes what one broker says, along with the brokers that it lists as alive. Returns false if that is stale. */
    boolean hear(TopicPartition partition, int epoch, Address from, List<Address> alive, long now) {
        Heard heard = newest.get(partition);
        if (heard != null && epoch < heard.epoch() && !from.equals(heard.witness())) {
            long since = Math.min(heard.contradictedAt(), now);
            if (alive.contains(heard.witness()) || now - since < WITNESS_GONE_MILLIS) {
                newest.put(partition, new Heard(heard.epoch(), heard.witness(), since));
                return false;
            }
        }
        newest.put(partition, new Heard(epoch, from, Alarm.NEVER));
        return true;
    }
}
