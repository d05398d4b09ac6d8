/**
 * Shares the machine among statements. Each gets a {@link io.tilefuse.engine.schedule.Ticket} from the {@link
 * io.tilefuse.engine.schedule.Scheduler}. Through it the statement reserves the memory that its plans declare, takes
 * turns on the processors once it has proved long, reports its progress and learns that it must stop.
 */
package io.tilefuse.engine.schedule;
