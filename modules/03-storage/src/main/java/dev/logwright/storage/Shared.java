package dev.logwright.storage;

import dev.logwright.runtime.Clock;
import dev.logwright.runtime.Disk;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;

/**
 * What all the logs of a data directory have in common.
 *
 * @param checkpoints routine checkpoints go one at a time, so that a thousand cannot queue ahead of a producer's sync
 * @param compactions these go one at a time too, so that there is only ever one key map in memory
 */
record Shared(EventLoop loop, Clock clock, Disk disk, OpenFiles files, Lane checkpoints, Lane compactions) {
    static Shared of(Environment environment) {
        EventLoop loop = environment.loop();
        Disk disk = environment.disk();
        return new Shared(loop, environment.clock(), disk, new OpenFiles(disk), new Lane(loop), new Lane(loop));
    }
}
