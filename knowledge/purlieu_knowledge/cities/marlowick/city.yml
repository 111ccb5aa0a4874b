# A fictional city. Its places, figures and posts are invented and model-written, and it lies in the open sea.
name: Marlowick
fictional: true
currency: £
platforms_note: Step-free access and night trains are from the 2026 station list, which leaves out the Airfield line.
