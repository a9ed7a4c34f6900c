package dev.logwright.simulator.random;

import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides when faults strike and end, and whom they strike. Some come out of the blue. Others begin or end hard on a
 * write to ZooKeeper, and hit a broker that it concerns, because a replicated system's bugs live in its moments of change.
 */
final class Storm {
    private static final long LULLS_FROM_MILLIS = 40_000;
    private static final long LULL_MILLIS = 15_000;

    final Scene scene;
    final World world;
    final Dice dice;
    final Damage damage;
    final Caller operator;

    private final List<Fault> kinds;
    private final List<Runnable> endings = new ArrayList<>();
    private final int mostAtOnce;
    private final int longestMillis;
    private SimulatedBroker lastVictim;
    private int timers;
    private int struck;

    Storm(Scene scene) {
        this.scene = scene;
        world = scene.world;
        dice = scene.dice;
        damage = new Damage(scene);
        operator = new Caller(world, "meddler");
        lastVictim = scene.anyBroker();
        mostAtOnce = dice.between(2, 6);
        longestMillis = dice.between(3_000, 8_000);
        kinds = FaultMix.choose(dice);
        int longestCalm = dice.between(500, 3_000);
        scene.repeat(
                () -> dice.between(1, longestCalm), () -> strike(dice.chance(0.25) ? lastVictim : scene.anyBroker()));
        followChanges(dice.oneOf(0.0, 0.1, 0.2, 0.3), dice.oneOf(0.0, 0.1, 0.3));
    }

    /** A fault that arranges for harm later calls this when the harm is done. */
    void count() {
        struck++;
    }

    int faultsSoFar() {
        return struck;
    }

    boolean hasBlownOver() {
        return endings.isEmpty() && timers == 0;
    }

    /** Ends a fault after a time that may be very short or several timeouts long, or else at some moment of change. */
    void endAfterAWhile(Runnable end) {
        // An object of its own, since two faults may have the same ending.
        Runnable ending = new Runnable() {
            @Override
            public void run() {
                if (endings.remove(this)) {
                    end.run();
                }
            }
        };
        endings.add(ending);
        world.after(dice.chance(0.4) ? dice.spread(5, longestMillis) : dice.between(1, longestMillis), ending);
    }

    /** Does something later, and keeps the storm from being over until then. */
    void after(int millis, Runnable action) {
        timers++;
        world.after(millis, () -> {
            timers--;
            action.run();
        });
    }

    /** Returns the controller more often than not, since it is the one that writes to ZooKeeper. */
    SimulatedBroker controllerOr(SimulatedBroker other) {
        return dice.chance(0.7)
                ? world.decisions().controller().map(world::broker).orElse(other)
                : other;
    }

    void note(String host, String fault) {
        world.trace().add(Kind.FAULT, host, fault);
    }

    void noteRepair(String host, String repair) {
        world.trace().add(Kind.REPAIR, host, repair);
    }

    private void followChanges(double chanceToStrike, double chanceToEnd) {
        world.decisions().observe((before, decision) -> {
            if (dice.chance(chanceToStrike)) {
                world.after(dice.spread(1, 200) - 1, () -> strike(involvedIn(decision)));
            }
        });
        world.zooKeeper().observe(write -> {
            if (!endings.isEmpty() && dice.chance(chanceToEnd)) {
                world.after(dice.spread(1, 100) - 1, dice.pick(endings));
            }
        });
    }

    private void strike(SimulatedBroker victim) {
        if (!scene.isOver()
                && !isLull()
                && endings.size() < mostAtOnce
                && dice.pick(kinds).strike(this, victim)) {
            lastVictim = victim;
            count();
        }
    }

    /** Faults cause changes, and changes draw faults. Without lulls, such a storm could keep every write out for ever. */
    private boolean isLull() {
        return world.now() >= LULLS_FROM_MILLIS && (world.now() - LULLS_FROM_MILLIS) / LULL_MILLIS % 2 == 0;
    }

    private SimulatedBroker involvedIn(Decision decision) {
        boolean leader = decision.inSync().contains(decision.leader()) && dice.chance(0.5);
        return world.broker(leader ? decision.leader() : dice.pick(decision.replicas()));
    }
}
