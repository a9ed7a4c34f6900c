package dev.logwright.simulator.random;

import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides when faults strike, and whom. Some come out of the blue. Others follow hard on a decision of the controller
 * and hit a broker that it concerns, because the bugs of a replicated system live in the moments of change.
 */
final class Storm {
    private static final int FEWEST_KINDS = 2;

    final Scene scene;
    final World world;
    final Dice dice;
    final Damage damage;

    private final List<Fault> kinds = new ArrayList<>();
    private final int mostAtOnce;
    private final int longestMillis;
    private int unended;
    private int struck;

    Storm(Scene scene, List<Fault> everyKind) {
        this.scene = scene;
        world = scene.world;
        dice = scene.dice;
        damage = new Damage(scene);
        mostAtOnce = dice.between(2, 5);
        longestMillis = dice.between(3_000, 8_000);
        double share = dice.oneOf(0.15, 0.3, 0.6);
        everyKind.stream().filter(kind -> dice.chance(share)).forEach(kinds::add);
        while (kinds.size() < FEWEST_KINDS) {
            kinds.add(dice.pick(everyKind));
        }
        int longestCalm = dice.between(1_000, 4_000);
        scene.repeat(() -> dice.between(1, longestCalm), () -> strike(scene.anyBroker()));
        double eagerness = dice.oneOf(0.0, 0.1, 0.3);
        world.decisions().observe((before, decision) -> {
            if (dice.chance(eagerness)) {
                world.after(dice.spread(1, 200) - 1, () -> strike(involvedIn(decision)));
            }
        });
    }

    int faultsSoFar() {
        return struck;
    }

    boolean hasBlownOver() {
        return unended == 0;
    }

    void endAfterAWhile(Runnable end) {
        endAfter(dice.chance(0.5) ? dice.spread(5, longestMillis) : dice.between(1, longestMillis), end);
    }

    void endAfter(int millis, Runnable end) {
        unended++;
        world.after(millis, () -> {
            unended--;
            end.run();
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

    private void strike(SimulatedBroker victim) {
        if (!scene.isOver() && unended < mostAtOnce && dice.pick(kinds).strike(this, victim)) {
            struck++;
        }
    }

    private SimulatedBroker involvedIn(Decision decision) {
        boolean leader = decision.inSync().contains(decision.leader()) && dice.chance(0.5);
        return world.broker(leader ? decision.leader() : dice.pick(decision.replicas()));
    }
}
