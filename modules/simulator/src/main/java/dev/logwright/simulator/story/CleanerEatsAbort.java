package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.COMPACTION_KEEPS_THE_LAST_WORD;
import static dev.logwright.simulator.trace.Invariant.TRANSACTIONS_ARE_ALL_OR_NOTHING;

/** To compaction, a key's latest record is its value. But the latest may be one that never happened. */
final class CleanerEatsAbort extends Story {
    /** The four bytes that are the key of every abort marker. */
    private static final String MARKERS_KEY = "\0\0\0\0";

    CleanerEatsAbort() {
        super(
                "cleaner-eats-abort",
                "Compaction stops at the last stable offset, and removes aborted records before it forgets the abort.",
                COMPACTION_KEEPS_THE_LAST_WORD,
                TRANSACTIONS_ARE_ALL_OR_NOTHING);
    }

    @Override
    String settings() {
        return "log.cleanup.policy=compact log.segment.bytes=14 log.cleaner.min.cleanable.ratio=0"
                + " log.cleaner.delete.retention.ms=1000";
    }

    @Override
    void tell(Stage stage) {
        var clerk = new Clerk(stage);
        stage.say("The topic is compacted. A balance is 100, and a transaction that is still open makes it 0.");
        stage.cluster.write(stage.orders, "balance", "100");
        clerk.write(stage.orders, "balance", "0");
        letCompactionRun(stage);
        clerk.showCommitted(stage.orders);

        stage.say("The transaction aborts. Someone writes a record whose key happens to be that of the marker.");
        clerk.abort();
        stage.waitAMoment();
        stage.cluster.write(stage.orders, MARKERS_KEY, "an odd key");

        stage.say("Compaction goes by again, until the marker's time has run out too.");
        letCompactionRun(stage);
        clerk.showCommitted(stage.orders);
    }

    private static void letCompactionRun(Stage stage) {
        for (int i = 0; i < 2; i++) {
            stage.cluster.write(
                    stage.orders, "visits", "at " + stage.cluster.world().now());
            stage.cluster.advance(2_000);
        }
    }
}
