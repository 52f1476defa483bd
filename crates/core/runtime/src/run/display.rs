//! What a program puts over the stage: variables, buttons and a chart.

use std::sync::Arc;

use runaway_program::{BlockId, Fault, Name, limits};
use runaway_words::thousands;

use super::{Fallible, Run};
use crate::alignment::Alignment;
use crate::value::Value;
use crate::{PartRef, Time};

/// A button's text and a line's name are cut to this many letters.
const MOST_LETTERS: usize = 100;

/// One line of the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: Arc<str>,
    /// Each value, with when it was plotted.
    pub points: Vec<(Time, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Watched {
    Shared(u32),
    /// With its interned name.
    Own(PartRef, u32),
}

/// Each list is in the order that things were shown.
#[derive(Clone, Debug, Default)]
pub(super) struct Display {
    watched: Vec<Watched>,
    buttons: Vec<Arc<str>>,
    chart: Vec<Series>,
}

impl Display {
    pub fn bytes(&self) -> usize {
        let points = self.chart.iter().map(|series| size_of_val(&series.points[..]));
        size_of_val(&self.watched[..]) + points.sum::<usize>()
    }

    pub fn rename(&mut self, alignment: &Alignment<'_>) -> Option<()> {
        for watched in &mut self.watched {
            match watched {
                Watched::Shared(index) => *index = alignment.variable(*index)?,
                Watched::Own(_, name) => *name = alignment.name(*name)?,
            }
        }
        Some(())
    }

    /// The place of the button with this text, in any letter case.
    pub fn button(&self, text: &str) -> Option<usize> {
        let wanted = Name::new(text);
        self.buttons.iter().position(|shown| Name::new(shown) == wanted)
    }
}

impl Run {
    /// The variables that are shown on the stage, with their values in brief.
    pub fn watched(&self) -> impl Iterator<Item = (Name, String)> {
        self.display.watched.iter().filter_map(|&watched| match watched {
            Watched::Shared(index) => {
                let index = index as usize;
                Some((self.code.variables.get(index)?.clone(), self.brief(self.variables[index])))
            }
            Watched::Own(owner, name) => self.stage.exists(owner).then(|| {
                let value = self.own.get(owner, name).unwrap_or(Value::Unset);
                (self.dotted(owner, name), self.brief(value))
            }),
        })
    }

    /// None once the run is over, since nothing would hear them.
    pub fn buttons(&self) -> &[Arc<str>] {
        if self.outcome.is_some() { &[] } else { &self.display.buttons }
    }

    pub fn chart(&self) -> &[Series] {
        &self.display.chart
    }

    /// `variable` is as the compiler names one.
    pub(super) fn watch(&mut self, variable: Value, is_shown: bool) -> Fallible {
        let watched = match variable {
            Value::Variable(index) => Watched::Shared(index),
            Value::List(pair) if let &[owner, Value::Name(name)] = self.heap.items(pair) => {
                Watched::Own(owner.part()?, name)
            }
            _ => return Ok(()),
        };
        self.spend(self.display.watched.len());
        let all = &mut self.display.watched;
        all.retain(|it| !matches!(*it, Watched::Own(owner, _) if !self.stage.exists(owner)));
        if !is_shown {
            all.retain(|&shown| shown != watched);
        } else if !all.contains(&watched) {
            all.push(watched);
        }
        Ok(())
    }

    fn label(&mut self, value: Value) -> Fallible<Arc<str>> {
        Ok(self.line(value)?.chars().take(MOST_LETTERS).collect::<String>().into())
    }

    pub(super) fn show_button(&mut self, text: Value, is_shown: bool) -> Fallible {
        let text = self.label(text)?;
        self.spend(20 * self.display.buttons.len());
        match (self.display.button(&text), &mut self.display.buttons) {
            (Some(place), buttons) if !is_shown => _ = buttons.remove(place),
            (None, buttons) if is_shown && buttons.len() == limits::BUTTONS => {
                return Err(Box::new(Fault::TooManyButtons { most: limits::BUTTONS }));
            }
            (None, buttons) if is_shown => buttons.push(text),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn plot(&mut self, name: Value, value: Value, block: BlockId) -> Fallible {
        let name = self.label(name)?;
        let value = value.number()?;
        let chart = &mut self.display.chart;
        let place = chart.iter().position(|series| series.name == name).unwrap_or(chart.len());
        if place == limits::CHART_LINES {
            return Err(Box::new(Fault::TooManyLines { most: limits::CHART_LINES }));
        } else if place == chart.len() {
            chart.push(Series { name: name.clone(), points: Vec::new() });
        }
        if chart[place].points.len() < limits::CHART_POINTS {
            chart[place].points.push((self.now, value));
        } else {
            self.journal.warn(self.stepper.here(), block, None, || Fault::ChartFull {
                name: name.to_string(),
                most: thousands(limits::CHART_POINTS),
            });
        }
        Ok(())
    }

    pub(super) fn clear_chart(&mut self) {
        self.display.chart.clear();
    }
}
