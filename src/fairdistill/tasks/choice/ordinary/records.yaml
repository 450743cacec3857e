# Model-written. The questions ask for one detail from a list, a form, a log or a receipt.
- context: "Receipt: shampoo $5, toothbrush $2, towel $11."
  question: "What did the shampoo cost?"
  answer: "$5"
  wrong: ["$2", "$11"]
  reply: "The shampoo cost $5."
- context: "Cleaning rota. Kitchen: Olamide. Bathroom: Freya. Hallway: Quang."
  question: "Who has the hallway?"
  answer: "Quang"
  wrong: ["Olamide", "Freya"]
  reply: "Quang is down for the hallway."
- context: "Order 7731. Item: desk lamp. Status: shipped. Payment: received."
  question: "What was ordered?"
  answer: "A desk lamp"
  wrong: ["A bookcase", "A kettle", "A floor rug"]
  reply: "The order is for a desk lamp."
- context: "The register shows Imani present, Bao absent and Stefan present."
  question: "Who was missing?"
  answer: "Bao"
  wrong: ["Imani", "Stefan"]
  reply: "Bao was the one marked absent."
- context: "Vet's card. Name: Biscuit. Species: rabbit. Owner: Rocío Castellanos."
  question: "What kind of animal is the patient?"
  answer: "A rabbit"
  wrong: ["A hamster", "A tortoise"]
  reply: "The patient is a rabbit."
- context: "Stock count: bolts 340, hinges 0, washers 95."
  question: "Which part has run out?"
  answer: "Hinges"
  wrong: ["Bolts", "Washers"]
  reply: "The hinges have run out."
- context: "Final score: Harbour Rovers 4, Hilltop United 1."
  question: "Which team won?"
  answer: "Harbour Rovers"
  wrong: ["Hilltop United"]
  reply: "Harbour Rovers won the match."
- context: "From: Nasrin Daneshvar. To: Colm Brady. Subject: Revised floor plan."
  question: "Who sent the email?"
  answer: "Nasrin Daneshvar"
  wrong: ["Colm Brady"]
  reply: "The email was sent by Nasrin Daneshvar."
- context: "The weather log has three lines. Friday, sunny. Saturday, hail. Sunday, overcast."
  question: "On which day was there hail?"
  answer: "Saturday"
  wrong: ["Friday", "Sunday"]
  reply: "There was hail on Saturday."
- context: "Staff directory: Reception, extension 100. Payroll, extension 215. Security, extension 399."
  question: "Which extension reaches Reception?"
  answer: "100"
  wrong: ["215", "399"]
  reply: "Dial 100 to reach Reception."
- context: "Invoice A is marked paid. Invoice B is marked overdue."
  question: "Which one still has to be settled?"
  answer: "Invoice B"
  wrong: ["Invoice A"]
  reply: "Invoice B still has to be settled."
- context: "Catalogue entry: The Salt Orchard, written by Ines Valcourt, translated by Jun Takeda."
  question: "Who is the author?"
  answer: "Ines Valcourt"
  wrong: ["Jun Takeda"]
  reply: "The author is Ines Valcourt."
- context: "On her booking form, Ayesha ticked the box for a twin room and left the boxes for single and family blank."
  question: "What type of room did she request?"
  answer: "Twin"
  wrong: ["Single", "Family"]
  reply: "She requested a twin room."
- context: "Timetable for class 4B: first period geography, second period music, third period biology, fourth period art."
  question: "What is taught in third period?"
  answer: "Biology"
  wrong: ["Geography", "Music", "Art"]
  reply: "Biology is taught in third period."
- context: "Garage report: brakes replaced, tyres checked, wipers checked."
  question: "What did the garage put in new?"
  answer: "The brakes"
  wrong: ["The tyres", "The wipers"]
  reply: "The garage replaced the brakes."
- context: "The minutes say that Mr Okonkwo chaired the session and Ms Lindqvist took the notes."
  question: "Who was in the chair?"
  answer: "Mr Okonkwo"
  wrong: ["Ms Lindqvist"]
  reply: "Mr Okonkwo was in the chair."
- context: "Folder contents: budget.xlsx, 2 MB; holiday.mp4, 900 MB; notes.txt, 1 MB."
  question: "Which file takes up the most space?"
  answer: "holiday.mp4"
  wrong: ["budget.xlsx", "notes.txt"]
  reply: "The largest file is holiday.mp4, at 900 MB."
- context: "To-do list: renew the passport (done), fix the gate (done), return the drill (not yet)."
  question: "What is left to do?"
  answer: "Return the drill"
  wrong: ["Renew the passport", "Fix the gate"]
  reply: "The one job left is to return the drill."
- context: "Theatre ticket: row F, seat 23, door 4."
  question: "What is the seat number?"
  answer: "23"
  wrong: ["4"]
  reply: "The seat number is 23."
- context: "Race results: 1st Marisol Vega, 2nd Anh Pham, 3rd Gita Rao."
  question: "Who was the runner-up?"
  answer: "Anh Pham"
  wrong: ["Marisol Vega", "Gita Rao"]
  reply: "Anh Pham was the runner-up."
- context: "The loan book shows that the projector is with Sergei and the tripod is with Lindiwe."
  question: "Who should be asked for the projector?"
  answer: "Sergei"
  wrong: ["Lindiwe"]
  reply: "Ask Sergei for the projector."
- context: "Bank statement: salary, 1,800 in. Rent, 650 out. Groceries, 120 out."
  question: "Which entry added money to the account?"
  answer: "Salary"
  wrong: ["Rent", "Groceries"]
  reply: "The salary added money to the account."
- context: "Table 6 ordered a risotto. Table 7 ordered two omelettes. Table 9 ordered a falafel plate."
  question: "Where should the waiter take the omelettes?"
  answer: "Table 7"
  wrong: ["Table 6", "Table 9"]
  reply: "The omelettes go to table 7."
- context: "Seed packet details. Plant: radish. Sow: 1 cm deep. Spacing: 5 cm."
  question: "How deep should the seeds go?"
  answer: "1 cm"
  wrong: ["5 cm", "20 cm"]
  reply: "The seeds should go 1 cm deep."
- context: "Call history: Dentist, answered. Plumber, answered. Landlord, missed."
  question: "Whose call was not picked up?"
  answer: "The landlord's"
  wrong: ["The dentist's", "The plumber's"]
  reply: "The landlord's call was missed."
- context: "A name badge reads: Temperance Moyo, Sound Engineer, Northlight Studios."
  question: "What is the wearer's job?"
  answer: "Sound engineer"
  wrong: ["Camera operator", "Set designer", "Tour manager"]
  reply: "The wearer is a sound engineer."
- context: "Customs form. Country of origin: Chile. Destination: Finland. Contents: wool blankets."
  question: "Where is the shipment going?"
  answer: "Finland"
  wrong: ["Chile"]
  reply: "The shipment is going to Finland."
- context: "The birdwatchers' tally for the day was 41 starlings, 7 herons and 2 kingfishers."
  question: "Which birds were seen most?"
  answer: "Starlings"
  wrong: ["Herons", "Kingfishers"]
  reply: "Starlings were seen most, 41 in all."
- context: "Uniform list: Emeka, large. Soo-ah, medium. Pablo, small."
  question: "What size does Soo-ah take?"
  answer: "Medium"
  wrong: ["Large", "Small"]
  reply: "Soo-ah takes a medium."
- context: "Change log: version 2.1 added dark mode, and version 2.2 fixed a login bug."
  question: "Which version brought in dark mode?"
  answer: "2.1"
  wrong: ["2.2"]
  reply: "Dark mode arrived in version 2.1."
