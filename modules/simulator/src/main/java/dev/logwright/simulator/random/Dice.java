package dev.logwright.simulator.random;

import java.util.List;
import java.util.random.RandomGenerator;

/** The kinds of choice that a run makes. */
record Dice(RandomGenerator random) {
    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    /** As likely to be from 10 to 100 as from 100 to 1000, since short and long faults find different bugs. */
    int spread(int least, int most) {
        return (int) (least * StrictMath.pow((double) most / least, random.nextDouble()));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @SafeVarargs
    final <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
