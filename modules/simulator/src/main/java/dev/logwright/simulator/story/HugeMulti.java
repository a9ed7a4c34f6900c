package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.THE_CLUSTER_RECOVERS;
import static java.util.Collections.nCopies;

import java.util.List;
import java.util.TreeMap;

/** A fail-over that works in every test can be too large for ZooKeeper in production. */
final class HugeMulti extends Story {
    private static final int TOPICS = 10;
    private static final int PARTITIONS_EACH = 250;

    /** The longest name that a topic may have, less a digit. Long paths reach the limit with fewer partitions. */
    private static final String LONG_NAME = "x".repeat(248);

    HugeMulti() {
        super(
                "huge-multi",
                "Split a controller's writes by their size in bytes, and fence each piece.",
                THE_CLUSTER_RECOVERS);
    }

    @Override
    void tell(Stage stage) {
        stage.say("Over time, broker 3 has been given " + TOPICS * PARTITIONS_EACH
                + " partitions, which are not shown here.");
        for (int i = 0; i < TOPICS; i++) {
            stage.cluster.trace().mute(LONG_NAME + i);
            stage.cluster.createTopic(
                    LONG_NAME + i, nCopies(PARTITIONS_EACH, List.of(stage.three.id())), new TreeMap<>());
        }

        stage.say("It dies. Their new states come to more than the megabyte that ZooKeeper takes in one request,\n"
                + "and all that ZooKeeper says to a larger one is to drop the connection.");
        stage.three.kill();
        stage.cluster.advance(3_000);
    }
}
