package dev.logwright.simulator.random;

import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run within what its cluster promises to survive. A record is acknowledged once two brokers have it, so one
 * broker may lose data, and then no other until that one is repaired.
 */
final class Damage {
    private final Scene scene;
    private @Nullable SimulatedBroker damaged;
    private int damagedInLife;

    Damage(Scene scene) {
        this.scene = scene;
    }

    boolean allowsPowerCutEverywhere() {
        return scene.durability != Durability.BY_REPLICATION;
    }

    /** If this returns true, the broker counts as having lost power. */
    boolean claimPowerCut(SimulatedBroker broker) {
        return allowsPowerCutEverywhere() || claimDisk(broker);
    }

    /** If this returns true, the broker counts as having lost data. */
    boolean claimDisk(SimulatedBroker broker) {
        if (scene.durability != Durability.NONE && damaged != null && !damaged.equals(broker) && !isRepaired(damaged)) {
            return false;
        }
        damaged = broker;
        damagedInLife = broker.lives();
        return true;
    }

    private boolean isRepaired(SimulatedBroker broker) {
        return broker.lives() > damagedInLife
                && broker.isServing()
                && scene.world.decisions().all().stream()
                        .filter(decision -> decision.replicas().contains(broker.id()))
                        .allMatch(decision -> isBackInSync(broker, decision));
    }

    private static boolean isBackInSync(SimulatedBroker broker, Decision decision) {
        return decision.inSync().contains(broker.id()) && decision.inSync().size() > 1;
    }
}
