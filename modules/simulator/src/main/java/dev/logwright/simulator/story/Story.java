package dev.logwright.simulator.story;

import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Violation;
import java.util.List;

/** A scripted failure, and the rule that makes it harmless. */
public abstract class Story {
    private final String name;
    private final List<Invariant> atStake;
    private final String rule;

    /** @param atStake what breaks without the rule */
    Story(String name, String rule, Invariant... atStake) {
        this.name = name;
        this.atStake = List.of(atStake);
        this.rule = rule;
    }

    public final String name() {
        return name;
    }

    public final List<Invariant> atStake() {
        return atStake;
    }

    public final String rule() {
        return rule;
    }

    /** Fills an empty cluster, tells the story, heals and verifies. Violations are left in the cluster's trace. */
    public final void play(SimulatedCluster cluster) {
        cluster.world().carryOnAfterViolations();
        var stage = new Stage(cluster, settings());
        try {
            tell(stage);
        } catch (Violation stuck) {
            // A broken broker may not take the part that the script has for it. What has it cost?
        }
        cluster.healAndVerify();
    }

    /** Returns any broker settings that the story needs, as {@code name=value} with spaces between. */
    String settings() {
        return "";
    }

    abstract void tell(Stage stage);
}
