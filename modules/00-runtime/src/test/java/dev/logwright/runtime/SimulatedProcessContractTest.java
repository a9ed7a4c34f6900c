package dev.logwright.runtime;

import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.testkit.Seed;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

class SimulatedProcessContractTest extends LoopAndNetworkContract {
    private final SimulatedLoop world = new SimulatedLoop(Seed.value());
    private final SimulatedProcess process = new SimulatedProcess(world, "127.0.0.1");
    private final Network network = new SimulatedNetwork(world, Seed.value()).join(process);

    @Override
    EventLoop loop() {
        return process;
    }

    @Override
    Clock clock() {
        return world;
    }

    @Override
    Network network() {
        return network;
    }

    @Override
    <T> T call(Callable<CompletableFuture<T>> operation) {
        try {
            return world.await(operation.call());
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
