"""Tocher's workloads, written for SimPy. Arguments: name, rate, check figure."""

import json
import random
import statistics
import sys
import time

import simpy

name, rate, want = sys.argv[1], float(sys.argv[2]), float(sys.argv[3])
env, dice = simpy.Environment(), random.Random(1)
draw = dice.expovariate
count, total = 0, 0.0


def done(figure):
    global count, total
    count += 1
    total += figure


def holder():
    global count
    while True:
        yield env.timeout(draw(1))
        count += 1


def use(resource, mean):
    since = env.now
    with resource.request() as request:
        yield request
        yield env.timeout(draw(1 / mean))
    done(env.now - since)


def door(arrive):
    while True:
        yield env.timeout(draw(rate))
        arrive()


def server(store):
    while True:
        since = yield store.get()
        yield env.timeout(draw(1))
        done(env.now - since)


def machine(crew):
    while True:
        yield env.timeout(draw(1 / 100))
        yield from use(crew, 9)


def caller(agents):
    with agents.request(priority=0 if dice.random() < 0.3 else 1) as request:
        answered = request in (yield request | env.timeout(draw(1 / 2)))
        if answered:
            yield env.timeout(draw(1))
    done(0 if answered else 1)


def job(shop):
    since = env.now
    for _ in range(4):
        with dice.choice(shop).request() as request:
            yield request
            yield env.timeout(draw(1))
    done(env.now - since)


def operator(machine, before, after):
    """Failures come by busy time, so the machine counts them down itself."""
    global count
    to_failure = draw(1 / 100)
    while True:
        part = (yield before.get()) if before else 0
        with machine.request() as request:
            yield request
            work = draw(1)
            while work > to_failure:
                yield env.timeout(to_failure)
                yield env.timeout(draw(1 / 10))
                work, to_failure = work - to_failure, draw(1 / 100)
            to_failure -= work
            yield env.timeout(work)
            if after:
                yield after.put(part)
            else:
                count += 1


if name == "entity":
    desk = simpy.Resource(env)
    env.process(door(lambda: env.process(use(desk, 1))))
elif name == "queue":
    line = simpy.Store(env)
    env.process(door(lambda: line.put(env.now)))
    env.process(server(line))
elif name == "workshop":
    mechanics = simpy.Resource(env, 5)
    for _ in range(50):
        env.process(machine(mechanics))
elif name == "calls":
    centre = simpy.PriorityResource(env, 20)
    env.process(door(lambda: env.process(caller(centre))))
elif name == "jobshop":
    stations = [simpy.Resource(env, 3) for _ in range(5)]
    env.process(door(lambda: env.process(job(stations))))
elif name == "line":
    buffers = [None] + [simpy.Store(env, 5) for _ in range(9)] + [None]
    for before, after in zip(buffers, buffers[1:]):
        env.process(operator(simpy.Resource(env), before, after))
else:
    for _ in range(int(rate)):
        env.process(holder())

samples, units = [], 5_000 if name == "line" else 50_000
for _ in range(6):
    before, start = count, time.process_time_ns()
    env.run(env.now + units / rate)
    samples.append((time.process_time_ns() - start) / (count - before))
got = total / count if total else env.now * max(1, rate) / count
if abs(got / want - 1) > 100 / count**0.5:
    sys.exit(f"the check figure is {got}, but theory says {want}")
print(json.dumps({"Nanoseconds": statistics.median(samples[1:])}))
