//! How long the thinker takes to decide, and how the field's time grows with its armies. Run `cargo bench --bench thinker`.

use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode};
use galloper_field::{Field, generated};
use galloper_game::{Contest, Ground, Trial};
use galloper_generals::{Appreciation, Effort, Leader, Thinker};
use galloper_model::{Force, Scenario, Side};

fn decisions(criterion: &mut Criterion) {
    let fresh = || Field::read(Scenario::shipped("smoliani").unwrap()).unwrap();
    let field = fresh();
    // The first turn's decision is the dearest, as every try is of the whole battle.
    let decide = |field: &Field, effort, seed| {
        let mut battle = Contest::new(field, [&Leader::Random; 2], seed).unwrap().battle().clone();
        battle.begin_turn();
        let names = Force::as_listed(field.scenario(), Side::Red).commands;
        Thinker::new(effort).think(&Appreciation::on_the_map(&battle.headquarters(Side::Red), names), seed)
    };
    let mut group = criterion.benchmark_group("a decision at Smoliani");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(Duration::from_secs(1));
    for effort in [Effort::Quick, Effort::Usual, Effort::Deep] {
        let mut seeds = 0..;
        group.bench_function(effort.to_string(), |it| it.iter(|| decide(&field, effort, seeds.next().unwrap())));
    }
    group.bench_function("quick, on ground that is new to him", |it| {
        it.iter_batched_ref(fresh, |field| decide(field, Effort::Quick, 1), BatchSize::PerIteration);
    });
}

fn armies(criterion: &mut Criterion) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for times in [1, 10] {
        let repeated = |line: &str| format!("{line}\n").repeat(if line.contains("arm = ") { times } else { 1 });
        let field = Field::read(&generated(1).lines().map(repeated).collect::<String>()).unwrap();
        let trial = Trial::new(Ground::Field(&field), [&Leader::Rush; 2], 1);
        criterion.bench_function(&format!("20 battles of {} units", 40 * times), |it| {
            it.iter(|| one_thread.install(|| trial.run(0..20)))
        });
    }
}

criterion::criterion_group!(benches, decisions, armies);
criterion::criterion_main!(benches);
