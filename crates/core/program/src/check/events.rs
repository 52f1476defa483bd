use super::Checker;
use super::usage::first_text;
use crate::table::{self, EventOp, Op};
use crate::{Argument, Call, Callee, Expr, ExprKind, Fault, Name, Scope};

impl Checker<'_> {
    /// `is_named` is whether `as` follows it.
    pub(super) fn event(&mut self, event: &Expr, is_named: bool, scope: &Scope<'_>) {
        let Some(call) = event.as_call() else { return };
        let Some(callee @ Callee::Builtin(&table::Command { op: Op::Event(op), .. })) =
            Callee::event(call)
        else {
            let names = table::events().map(|row| Name::new(row.name));
            return self.misspelt(
                call.name_span,
                Fault::UnknownEvent { name: call.name.clone() },
                &call.name,
                names,
            );
        };
        for Argument { value, .. } in &call.arguments {
            // These are matched up before the run; touch screens need the keys for their buttons.
            if matches!(op, EventOp::Key | EventOp::Message | EventOp::Button)
                && !matches!(value.kind, ExprKind::Text(_) | ExprKind::Empty)
            {
                return self.error(value.span, Fault::EventNeedsText);
            }
            // An event is tested between scripts, where nothing may take time.
            if let Some(call) = slow_call(value, scope) {
                self.error(call.name_span, Fault::FunctionInEvent { name: call.name.clone() });
            }
        }
        self.arguments(callee, call, scope);
        match op {
            EventOp::Start if is_named => self.error(call.name_span, Fault::NothingToName),
            EventOp::Touch | EventOp::Near => self.ignored_copies(call, is_named),
            EventOp::Button => self.button(call),
            _ => {}
        }
    }

    /// Only the copies of the second thing count, and only with `as`.
    fn ignored_copies(&mut self, call: &Call, is_named: bool) {
        let copied = |place: usize| {
            let value = &call.arguments.get(place)?.value;
            let root = if let ExprKind::Member(base, _) = &value.kind { base } else { value };
            let name = root.as_name().filter(|name| self.usage.copied.contains(name))?;
            Some((value.span, name.clone()))
        };
        match (copied(0), copied(1)) {
            (_, Some((span, name))) if !is_named => self.warn(span, Fault::IgnoresCopies { name }),
            (Some((span, name)), None) => self.warn(span, Fault::CopiesComeSecond { name }),
            _ => {}
        }
    }

    fn button(&mut self, call: &Call) {
        let (Some(text), Some(shown)) = (first_text(call), &self.usage.buttons) else { return };
        if !shown.contains(&text) {
            let known: Vec<_> = shown.iter().take(1000).cloned().collect();
            self.warn(call.arguments[0].value.span, Fault::NoSuchButton { text: text.to_string() });
            self.suggest(&text, known);
        }
    }
}

/// The first call in `expr` that may take time.
pub(super) fn slow_call<'e>(expr: &'e Expr, scope: &Scope<'_>) -> Option<&'e Call> {
    let is_slow = |callee: &Callee<'_>| match callee {
        Callee::Builtin(row) => matches!(row.op, Op::Ask(..)),
        _ => true,
    };
    let own = expr.as_call().filter(|call| scope.callees(call).iter().any(is_slow));
    own.or_else(|| expr.children().into_iter().find_map(|child| slow_call(child, scope)))
}
