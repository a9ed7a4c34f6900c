package dev.logwright.semantics.partition;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the producers of all a broker's replicas, and keeps them within its memory. */
final class Census {
    private static final Logger LOG = LoggerFactory.getLogger(Census.class);

    private final int most;

    /** The replicas that remember at least one producer. */
    private final Set<Producers> replicas = new LinkedHashSet<>();

    private int total;
    private boolean warned;

    Census(int most) {
        this.most = most;
    }

    /** A flood of new producers on one partition pushes out that partition's own, and leaves the others alone. */
    void changed(Producers replica, int growth) {
        total += growth;
        if (replica.size() == 0) {
            replicas.remove(replica);
        } else {
            replicas.add(replica);
        }
        while (growth > 0 && total > most) {
            if (!warned) {
                warned = true;
                LOG.warn(
                        "There are more producers than logwright.max.producers ({}). Those idle longest are forgotten, and"
                                + " a retry by one of them could be stored twice",
                        most);
            }
            // It calls this method back with a growth of -1, which lowers the total.
            Collections.max(replicas, Comparator.comparingInt(Producers::size)).forgetLongestIdle();
        }
    }

    void forgetIdleSince(long time) {
        List.copyOf(replicas).forEach(replica -> replica.forgetIdleSince(time));
        warned = false;
    }
}
