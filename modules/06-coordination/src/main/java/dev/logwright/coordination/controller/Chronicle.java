package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;

import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a round has decided, in lines for people. They are logged only once ZooKeeper holds the decisions. */
final class Chronicle {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);

    /** The death of one broker can change thousands of partitions. */
    private static final int MOST_LINES = 20;

    private final List<String> lines = new ArrayList<>();
    private int leftOut;

    void note(String line) {
        if (lines.size() < MOST_LINES) {
            lines.add(line);
        } else {
            leftOut++;
        }
    }

    void partition(TopicPartition id, PartitionState before, PartitionState after) {
        if (!after.replicas().equals(before.replicas())) {
            note(id + ": replicas " + before.replicas() + " -> " + after.replicas());
        }
        if (after.leader() == NO_LEADER) {
            if (!after.equals(before)) {
                note(id + " has no leader; eligible " + after.eligible() + ", last known " + after.lastKnown());
            }
        } else if (after.leader() != before.leader()) {
            String replaced = before.leader() == NO_LEADER ? "" : ", in place of " + before.leader();
            note(id + ": broker " + after.leader() + " leads in epoch " + after.leaderEpoch() + replaced + "; in sync "
                    + after.isr());
        } else if (!new TreeSet<>(after.isr()).equals(new TreeSet<>(before.isr()))) {
            note(id + ": in sync " + before.isr() + " -> " + after.isr());
        }
    }

    void flush() {
        lines.forEach(LOG::info);
        if (leftOut > 0) {
            LOG.info("... and {} more changes", leftOut);
        }
        lines.clear();
        leftOut = 0;
    }
}
