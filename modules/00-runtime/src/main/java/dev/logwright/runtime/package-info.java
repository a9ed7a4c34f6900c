/**
 * Everything a broker or a client needs from the outside world: a thread, time, randomness, files and sockets.
 *
 * <p>The logic in later modules reaches these only through the interfaces here, gathered in an {@link
 * dev.logwright.runtime.Environment}. Each has two implementations: {@code real} uses the operating system, and {@code
 * simulated} runs in one thread from one seed, so that a test can skip a week, tear a write, and do it all again
 * exactly.
 *
 * <p>One rule holds everywhere: the state of a <em>node</em>, which is one broker or one client, belongs to its {@link
 * dev.logwright.runtime.EventLoop}. Callbacks run there and futures complete there, so the logic needs no locks. Apache
 * Kafka differs: it passes each request between pools of network and handler threads, and guards shared state with
 * locks.
 *
 * <p>Chapters 1 and 2 need none of this. Read {@code EventLoop}, {@code Disk}, {@code DiskFile} and {@code Chunk}
 * before chapter 3, and {@code Network} and {@code Connection} before chapter 4. The implementations can wait.
 */
@NullMarked
package dev.logwright.runtime;

import org.jspecify.annotations.NullMarked;
